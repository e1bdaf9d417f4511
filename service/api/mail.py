from flask import Blueprint

routes = Blueprint("mail", __name__)
