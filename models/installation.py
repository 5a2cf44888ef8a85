"""The installation's own values, kept in the database so that backups and other servers share them."""

from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base


class Secret(Base):
    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
