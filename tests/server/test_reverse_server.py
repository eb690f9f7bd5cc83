"""A server that goes from the bank's target language to its source language."""

from sstc import Bank, Translator


def test_it_drafts_learns_and_undoes_its_own_way_round(serve, bank_path):
    def draft(source):
        return http.post("/api/drafts", json={"rows": [{"source": source}]}).json()[0]["text"]

    http = serve(Translator(bank_path, reverse=True)).http
    assert http.get("/api/bank").json()["source_lang"] == "ms" and draft("Cetak surat.") == "Print the letter."
    learned = http.post("/api/corrections", json={"source": "Cetak surat.", "target": "Print the note."}).json()
    assert draft("Cetak surat.") == list(Bank(bank_path))[-1].source == "Print the note."
    http.post("/api/undo", json={"token": learned["change"]["token"]})
    assert draft("Cetak surat.") == "Print the letter."

    http.post("/api/terms", json={"source": "surat", "target": "memo"})
    assert http.get("/api/terms").json() == [{"source": "surat", "target": "memo"}]
    assert http.delete("/api/terms", params={"source": "surat"}).is_success and not Bank(bank_path).terms()
