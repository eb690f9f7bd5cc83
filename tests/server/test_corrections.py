def test_a_correction_s_answer_names_the_term_that_it_contradicts(http):
    http.post("/api/terms", json={"source": "window", "target": "jendela"})
    (note,) = http.post("/api/corrections", json={"source": "Open the window", "target": "Buka tingkap"}).json()[
        "notes"
    ]
    assert 'the term "window" → "jendela"' in note and 'holds for "Open the window" alone' in note
