from tests.formats.office.files import inner, part, relationships, zipped


def run(text, attributes=""):
    return f'<a:r><a:rPr lang="en-US"{attributes}/><a:t>{text}</a:t></a:r>'


def shape(runs, placeholder=""):
    return f'<p:sp>{placeholder}<a:p><a:pPr/>{runs}<a:endParaRPr lang="en-US"/></a:p></p:sp>'


NUMBER = '<a:fld type="slidenum"><a:t>1</a:t></a:fld>'
BOLD, MISSPELT = ' b="1"', ' err="1"'
PARTS = {
    "_rels/.rels": relationships(("officeDocument", "main.xml")),
    "main.xml": part("p:presentation", '<p:sldId id="1" r:id="r1"/><p:sldId id="2" r:id="r0"/>'),
    "_rels/main.xml.rels": relationships(("slide", "a.xml"), ("slide", "b.xml"), ("slideMaster", "master.xml")),
    "a.xml": part(
        "p:sld", shape(run("red", BOLD) + run(" c") + run("ar", MISSPELT) + f"<a:br/>{run('page ')}{NUMBER}")
    ),
    "b.xml": part("p:sld", shape(run("house"))),
    "_rels/b.xml.rels": relationships(
        ("notesSlide", "notes.xml"), ("chart", "chart.xml"), ("diagramDrawing", "art.xml"), ("diagramData", "data.xml")
    ),
    "notes.xml": part("p:notes", shape(run("sell"))),
    "chart.xml": part("c:chartSpace", "<c:strCache><c:v>water</c:v></c:strCache><c:numCache><c:v>1</c:v></c:numCache>"),
    **dict.fromkeys(["data.xml", "art.xml"], part("a:any", shape(run("big")))),
    "master.xml": part("p:sldMaster", shape(run("see"), '<p:ph type="title"/>') + shape(run("on"))),
}


def test_slides_are_translated_in_order_with_their_notes_charts_and_diagrams(translated, translator):
    parts = translated(zipped(PARTS), "a.pptx")
    assert list(dict.fromkeys(translator.asked)) == ["house", "water", "big", "sell", "red car", "page {1}", "on"]
    texts = {name: inner(parts[f"{name}.xml"], "//a:t|//c:v") for name in ("notes", "chart", "art", "master")}
    assert texts == {"notes": ["jual"], "chart": ["air", "1"], "art": ["besar"], "master": ["see", "pada"]}


def test_formatting_fields_and_breaks_stay_and_the_language_changes(translated):
    expected = shape(run("kereta ") + run("merah", BOLD) + f"<a:br/>{run('halaman ')}{NUMBER}")
    assert inner(translated(zipped(PARTS), "a.pptx")["a.xml"], ".") == [expected.replace("en-US", "ms-MY")]
