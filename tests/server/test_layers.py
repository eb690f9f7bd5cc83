from sstc import Bank, Translator


def test_a_server_cites_and_lists_the_lower_bank_and_changes_only_the_first(serve, bank_path, tmp_path):
    Translator(bank_path).add_term("letter", "surat")
    before = bank_path.read_bytes()
    http = serve(Translator(Bank.create(tmp_path / "client.bkb", over=[bank_path]))).http
    http.post("/api/terms", json={"source": "window", "target": "jendela"})
    http.post("/api/corrections", json={"source": "Exit", "target": "Berhenti"})
    texts = http.post("/translate", json={"q": ["Exit", "Open the window."], "source": "en", "target": "ms"}).json()
    assert texts["translatedText"] == ["Berhenti", "Buka jendela."]
    assert http.get("/api/bank").json()["over"] == ["small.bkb"]
    assert [term.get("lower_bank") for term in http.get("/api/terms").json()] == ["small.bkb", None]
    assert bank_path.read_bytes() == before
