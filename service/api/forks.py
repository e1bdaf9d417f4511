from flask import Blueprint

routes = Blueprint("forks", __name__)
