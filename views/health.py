from flask import Blueprint
from sqlalchemy import select

from models.installation import Secret
from views.current import db

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> str:
    db().execute(select(Secret.name).limit(1))
    return "ok"
