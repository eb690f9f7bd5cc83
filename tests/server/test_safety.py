import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bkb.server import limits
from bkb.server.settings import Settings
from sstc import InputError

CORRECTION = {"source": "Exit", "target": "Henti"}
SUGGESTION = {"q": "Exit", "s": "Henti", "source": "en", "target": "ms"}
WRITES = [
    ("POST", "/suggest", SUGGESTION),
    ("POST", "/api/corrections", CORRECTION),
    ("POST", "/api/terms", CORRECTION),
    ("DELETE", "/api/terms?source=Exit", None),
    ("POST", "/api/undo", {"token": "any"}),
]


def statuses_of_writes(server, **headers):
    before = server.translator.bank.history()
    statuses = {server.http.request(verb, path, json=body, headers=headers).status_code for verb, path, body in WRITES}
    assert server.translator.bank.history() == before
    return statuses


def test_another_site_s_page_cannot_write(server):
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "http://["):
        assert statuses_of_writes(server, Origin=origin) == {403}
    assert server.http.post("/suggest", json=SUGGESTION, headers={"Origin": server.address[:-1]}).is_success


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost:8000", "LOCALHOST", "127.0.0.1", "[::1]:8000")),
        *((host, 403) for host in ("other.example", "localhost.other.example", "192.0.2.1", "[", "")),
    ],
)
def test_only_this_machine_s_names_are_answered(reader, host, status):
    assert {reader.get(path, headers={"Host": host}).status_code for path in ("/", "/api/history")} == {status}


def test_an_allowed_name_is_answered_even_through_a_proxy(serve):
    http = serve(api_key="sesame", allowed_hosts=("MT.example",)).http
    assert http.get("/health", headers={"Host": "mt.example:443"}).is_success
    assert http.get("/health", headers={"Origin": "https://mt.example"}).is_success


def test_beyond_loopback_numeric_addresses_are_answered_but_no_unknown_name():
    beyond = Settings("0.0.0.0", "sesame")
    assert (beyond.answers_to("192.0.2.1"), beyond.answers_to("other.example")) == (True, False)


@pytest.mark.parametrize("key", [None, "", " ", "sésame"])
def test_settings_cannot_do_without_a_key(key):
    with pytest.raises(InputError, match="key"):
        Settings(api_key=key)


def test_the_key_guards_every_route_but_those_that_clients_call_without_it(server):
    http = server.stranger
    routes = [(verb, path) for path, verbs in http.get("/openapi.json").json()["paths"].items() for verb in verbs]
    for headers in ({}, *({"Authorization": f"Bearer{key}".encode()} for key in ("", " barley", " sésame"))):
        unguarded = {path for verb, path in routes if http.request(verb, path, headers=headers).status_code != 403}
        assert unguarded == {"/health", "/languages", "/frontend/settings", "/spec", "/download_file/{handle}"}
    assert 403 not in {server.http.request(*route).status_code for route in routes}


@pytest.mark.parametrize("key", [None, "", "None", True, 0, [], {}])
def test_a_sound_request_without_the_key_reads_and_teaches_nothing(server, key):
    before = server.translator.bank.history()
    answers = [server.stranger.post(path, json=body | {"api_key": key}) for path, body in SOUND_BODIES.items()]
    assert {(answer.status_code, *answer.json()) for answer in answers} == {(403, "error")}
    assert server.translator.bank.history() == before


def test_a_read_only_server_translates_but_refuses_writes(serve):
    server = serve(read_only=True)
    assert statuses_of_writes(server) == {403}
    assert server.http.post("/translate", json=SUGGESTION).is_success


@pytest.mark.parametrize("path", ["/translate", "/api/drafts"])
def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_its_length(reader, path):
    body = b" " * (limits.BODY_BYTES + 1)
    for content in (body, iter([body])):
        answer = reader.post(path, content=content, headers={"Content-Type": "application/json"})
        assert (answer.status_code, "10 MB" in answer.json()["error"]) == (413, True)


def test_a_bank_that_cannot_be_changed_is_no_fault_of_the_request(reader):
    answer = reader.post("/suggest", json=SUGGESTION)
    assert (answer.status_code, "nothing was changed" in answer.json()["error"]) == (503, True)


def test_the_page_loads_nothing_from_elsewhere_and_cannot_be_framed(reader):
    page = reader.get("/")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(page.headers["Content-Security-Policy"].split("; "))
    assert all(reader.get(path).is_success for path in re.findall(r'(?:src|href)="([^#"]+)"', page.text))


ODD_TEXTS = st.lists(
    st.sampled_from(
        ["Open", " ", "the window", ".", "\n", "\0", "\ud800", "<b>", "</p>", "<![", "%s", "İ", "😀", "窓"]
    ),
    max_size=6,
).map("".join)
ODD_VALUES = ODD_TEXTS | st.none() | st.integers() | st.lists(ODD_TEXTS | st.integers(-2, 2), max_size=2)
SIDE = {"text": "Open", "words": ["Open"], "heads": [-1], "links": [0], "pos": ["VERB"]}
OPENING = {"id": "menus", "name": "menus.html", "content": "RXhpdA=="}
SOUND_BODIES = {
    "/translate": {"q": "Exit", "source": "auto", "target": "ms", "format": "html", "alternatives": 1, "api_key": ""},
    "/detect": {"q": "Exit"},
    "/suggest": SUGGESTION,
    "/api/drafts": {"rows": [{"source": "Exit", "context": ""}], "alternatives": 1},
    "/api/corrections": {"source": "Open", "target": "Open", "outline": {"source": SIDE, "target": SIDE}},
    "/api/trees": {"source": SIDE, "target": SIDE},
    "/api/terms": CORRECTION,
    "/api/undo": {"token": "any"},
    "/api/documents": OPENING | {"title": "Menus", "kept": [{"source": "Exit", "text": "Keluar"}]},
    "/api/documents/menus/drafts": {"since": 0, "first": [0]},
    "/api/documents/menus/edits": {"since": 0, "edits": [{"id": "a", "row": 0, "text": "Keluar", "seen": 0}]},
    "/api/documents/menus/confirmations": {"id": "a", "row": 0, "text": "Keluar", "author": "me"},
}


def spoilt(value):
    """The value with one of its parts replaced."""
    if isinstance(value, dict):
        return st.sampled_from(list(value)).flatmap(lambda name: spoilt(value[name]).map(lambda v: value | {name: v}))
    return spoilt(value[0]).map(lambda first: [first]) if isinstance(value, list) else ODD_TEXTS | ODD_VALUES


@pytest.mark.parametrize("path", SOUND_BODIES)
@settings(max_examples=30)
@given(data=st.data())
def test_an_odd_request_gets_an_answer_or_a_reason(http, path, data):
    if path.startswith("/api/documents/"):
        http.post("/api/documents", json=OPENING)
    body = json.dumps(data.draw(spoilt(SOUND_BODIES[path])))
    answer = http.post(path, content=body, headers={"Content-Type": "application/json"})
    assert answer.is_success or (answer.is_client_error and answer.json()["error"])
