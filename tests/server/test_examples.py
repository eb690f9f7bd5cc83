"""The routes by which the page finds, edits and removes examples, and completes what is typed."""

from sstc import Bank, Translator


def hits(http, words, **query):
    return http.get("/api/concordance", params={"q": words, **query}).json()


def test_the_concordance_pages_through_all_its_hits(reader):
    answers = [reader.get(f"/api/concordance?q=picture&limit=2&offset={offset}") for offset in (0, 2, 4, 6)]
    assert [(len(answer.json()), answer.headers["X-Total-Count"]) for answer in answers] == [
        (n, "5") for n in (2, 2, 1, 0)
    ]
    assert [hit for answer in answers for hit in answer.json()] == hits(reader, "picture")


def test_the_concordance_searches_one_language_if_asked(http, server):
    server.translator.learn("The gambar menu", "Menu imej")
    assert [len(hits(http, "gambar", **side)) for side in ({}, {"side": "source"}, {"side": "target"})] == [6, 1, 5]
    assert http.get("/api/concordance?q=gambar&side=both").status_code == 400


def test_an_edit_that_is_sent_twice_counts_once(http, server):
    edit, before = {"source": "Open the window.", "target": "Buka jendela."}, len(server.translator.bank.history())
    first, second = (http.put("/api/examples/1", json=edit).json() for _ in range(2))
    assert first == second and first["example"]["origin"] == "menus"
    assert len(server.translator.bank.history()) == before + 1
    assert http.put("/api/examples/1", json=edit | {"target": "Buka tingkap."}).status_code == 404
    assert [example.target for example in server.translator.bank.find("Open the window.")] == ["Buka jendela."]


def test_a_broken_edit_is_refused(http, server):
    answer = http.put("/api/examples/1", json={"source": "Open the window %s.", "target": "Buka tetingkap."})
    assert answer.status_code == 400 and "%s" in answer.json()["error"]
    assert server.translator.bank.example(1).source == "Open the window."


def test_a_removal_that_is_sent_twice_counts_once(http, server):
    assert [http.delete(f"/api/examples/{number}").status_code for number in (1, 1, 1 << 70)] == [204, 404, 400]
    assert len(server.translator.bank) == 11


def test_an_example_is_edited_the_way_round_that_the_server_translates(serve, bank_path):
    server = serve(Translator(bank_path, reverse=True))
    server.http.put("/api/examples/1", json={"source": "Buka jendela.", "target": "Open the window."})
    assert [example.target for example in server.translator.bank.find("Open the window.")] == ["Buka jendela."]


def test_the_examples_of_a_lower_bank_are_found_but_not_to_be_edited(serve, bank_path, tmp_path):
    Bank.create(tmp_path / "client.bkb").add([("Hide the window.", "Sorok tetingkap.")])
    found = hits(serve(Translator(tmp_path / "client.bkb", over=[bank_path])).http, "window")
    assert [hit["editable"] for hit in found] == [True, False, False]


def test_a_completion_names_the_example_of_its_next_word(reader):
    answer = reader.post("/api/completions", json={"source": "Print the window.", "prefix": "Sila cetak te"}).json()
    assert answer["text"] == "Sila cetak tetingkap."
    assert "window" in answer["reason"]["source"] and "tetingkap" in answer["reason"]["example"]["target"]
    done = reader.post("/api/completions", json={"source": "Exit", "prefix": "Keluar"}).json()
    assert done == {"text": "Keluar", "reason": None}
