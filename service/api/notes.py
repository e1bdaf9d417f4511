from flask import Blueprint

routes = Blueprint("notes", __name__)
