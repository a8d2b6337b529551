from moatcheck.reading.folders import documents_in


def test_what_moatcheck_wrote_is_no_document_of_the_users(tmp_path):
    ours = [
        *("checked/claims.json", "checked/report.edited-1.md", "checked/annotated.docx"),
        *("asked/research.json", "asked/brief.md", "asked/sources/text-001.md"),
        *("batch/comparison.csv", "batch/comparison.html", ".hidden/note.md", "~$note.docx"),
    ]
    theirs = ["brief.md", "report.md", "checked/note.docx", "sources/call.txt"]
    for name in (*ours, *theirs):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert list(documents_in(tmp_path)) == [tmp_path / name for name in theirs]
    assert len(list(documents_in(tmp_path / "asked" / "sources"))) == 1
