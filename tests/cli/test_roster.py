"""Everyone here is invented."""

import json

from click.testing import CliRunner

from cli.main import leafwalk

CLASS = "Name,Email,Role\nZoë Rey,zoe@example.edu,Student\nBo Orr,bo@example.edu,TA\n"
FINNISH = "Etunimi:Sukunimi\nAl:Rey\n"


def run(text, *options):
    return CliRunner().invoke(leafwalk, ["roster", "-", *options], input=text.encode())


def test_json_has_the_students_and_the_rest_goes_to_standard_error():
    result = run(CLASS, "--json")
    assert json.loads(result.stdout) == [{"name": "Zoë Rey", "email": "zoe@example.edu", "student_id": None}]
    assert result.stderr == "Left out row 3, “Bo Orr”: staff (TA).\n"


def test_text_is_a_table():
    assert run(CLASS).stdout == "Full name  Email\nZoë Rey    zoe@example.edu\n\n1 student\n"


def test_unknown_headings_say_which_options_to_give():
    asked = run(FINNISH)
    assert asked.exit_code == 1
    assert "--column" in asked.stderr
    assert "--separator colon" in asked.stderr
    told = run(
        FINNISH, "--json", "--separator=colon", "--column=given=1", "--column=surname=2", "--header-row=1"
    )
    assert [student["name"] for student in json.loads(told.stdout)] == ["Al Rey"]


def test_bad_input_gets_a_message():
    assert run("").stderr == "Error: The file is empty.\n"
    assert run(CLASS, "--column", "name").exit_code == 2
