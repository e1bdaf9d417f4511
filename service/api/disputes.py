from flask import Blueprint

routes = Blueprint("disputes", __name__)
