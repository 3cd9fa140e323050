import json

from catlib_book.classroom import curves


def test_trials_are_read_under_the_name_of_the_work_file_that_held_them(tmp_path):
    (tmp_path / ".names").write_text(json.dumps(["ada.json", "ed.csv"]))
    (tmp_path / "0.csv").write_text("participant,type,trial,correct\nAda,II,1,1\nAda,II,2,0\n")
    (tmp_path / "1.csv").write_text("participant,type,trial,correct\nEd,II,1,perhaps\n")
    report = curves(str(tmp_path))
    assert report["credit"] == "1 on Type II"
    assert [name for name, _ in report["notes"]] == ["ed.csv"]
