from flask import Blueprint

routes = Blueprint("dossier", __name__)
