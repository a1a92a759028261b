"""The second format."""

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """Only views change, and those are made anew after every migration."""
