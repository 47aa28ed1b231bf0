import re

from tests.running import ROOT, run


def test_every_command_of_the_tutorial(tmp_path):
    tutorial = (ROOT / "docs" / "tutorial.md").read_text()
    blocks = re.findall(r"(?s)```(sh|python)\n(.*?)```", tutorial)
    programs = {"sh": ("bash", "-ec"), "python": ("python", "-c")}
    output = "".join(run(tmp_path, *programs[language], code) for language, code in blocks)
    assert re.search(r"(?s)```text\n(.*?)```", tutorial)[1] in output
    assert "cross-validation" in output
    assert re.search(r"Trigger 'strikes' .*Attack\): chosen", output)
    assert "Attack attacked [('Attacker', 'Rebels')" in output
    assert ",Die,killed," in (tmp_path / "events.csv").read_text()
    assert (tmp_path / "predicted.html").is_file()
    assert all(title in output for title in ("Annotations to check", "Outlook", "To label"))
    assert len(list(tmp_path.glob("batch/*day.ann"))) == 1
