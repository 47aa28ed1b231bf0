"""How igi's processes print on every system."""

from tests.running import run


def test_output_logs_and_errors_keep_letters_that_the_systems_encoding_lacks(tmp_path):
    script = (
        "import logging, sys, igi.cli\n"
        "print('printed Łódź \\udcff', flush=True)\n"
        "logging.getLogger('igi').info('logged Łódź')\n"
        "print('refused Łódź', file=sys.stderr)"
    )
    output = run(tmp_path, "python", "-c", script, env={"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert [line.split()[-2:] for line in output.splitlines()] == [
        ["Łódź", r"\udcff"],
        ["logged", "Łódź"],
        ["refused", "Łódź"],
    ]
