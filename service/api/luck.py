from flask import Blueprint

routes = Blueprint("luck", __name__)
