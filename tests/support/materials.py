"""A teacher adding data and trees through the pages. The data is invented."""

from io import BytesIO

from numpy.random import default_rng

from models.courses import Course
from models.materials import Material

LECTURE_TREE = """\
|--- age <= 40.00
|   |--- class: no
|--- age >  40.00
|   |--- income <= 2.50
|   |   |--- class: no
|   |--- income >  2.50
|   |   |--- class: yes
"""


def birds(rows=120, first="Wing"):
    """As a spreadsheet in Germany saves it. Rows 4 and 5 of the file lack a value."""
    rng = default_rng(3)
    lines = ["Invented birds;;;", "", f"{first};Mass;Ringed;Species"]
    for row in range(rows):
        wing, mass = rng.normal(20, 4), rng.normal(50, 12)
        species = "tern" if wing + rng.normal(0, 3) > mass / 2.5 else "gull"
        cells = [f"{wing:.1f}", "NA" if row < 2 else f"{mass:.1f}", ("yes", "no")[row % 2], species]
        lines.append(";".join(cells).replace(".", ","))
    return "\r\n".join(lines).encode("cp1252")


class Teacher:
    def __init__(self, site, member):
        self.site, self.client = site, site.client(member)
        self.home = f"/classes/{member.course_id}/materials"

    def upload(self, file, replacing=None):
        address = f"{self.home}/{replacing.id}/table" if replacing else f"{self.home}/uploads"
        return self.client.post(address, data={"file": (BytesIO(file), "birds.csv")})

    def pick(self, address, **picks):
        usual = {
            "name": "Birds",
            "noun": "bird",
            "target": 3,
            "feature": [0, 1, 2],
            "unit0": "cm",
            "save": "",
        }
        return self.client.post(address, data=usual | picks)

    def add(self, file=None, replacing=None, **picks):
        return self.saved(self.pick(self.upload(file or birds(), replacing).location, **picks))

    def paste(self, text=LECTURE_TREE, name="Lecture 3"):
        return self.client.post(f"{self.home}/trees", data={"tree_name": name, "tree": text})

    def saved(self, reply):
        assert reply.status_code == 303, reply.text
        self.site.db.expire_all()
        return self.site.db.get(Material, int(reply.location.rpartition("/")[2]))

    def set_on(self, material, kinds=("walk",), mode="practice"):
        exercise_set = self.site.exercise_set(self.site.db.get(Course, material.course_id), mode, kinds)
        for item in exercise_set.items:
            self.site.change(item, material_id=material.id)
        return exercise_set
