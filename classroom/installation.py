"""The installation's own secret."""

from sqlalchemy.orm import Session

from classroom.tokens import new_token
from models.database import writing
from models.installation import Secret


def signing_key(session: Session) -> str:
    """The key that signs cookies and forms, made on first use."""
    with writing(session):
        secret = session.get(Secret, "signing") or Secret(name="signing", value=new_token())
        session.add(secret)
    return secret.value
