import pytest

from bkb.formats.catalogs.project import catalogs_in

STRINGS = '<resources><string name="a">Go</string></resources>'
XLIFF = '<xliff version="1.2"><file source-language="en" {}><body><trans-unit id="1"/></body></file></xliff>'
CONTENTS = {"strings.xml": STRINGS, "colors.xml": '<resources><color name="a">#fff</color></resources>'}
CONTENTS |= {"job.sdlxliff": XLIFF.format('target-language="ms-MY"'), "messages.xlf": XLIFF.format("")}
CONTENTS |= {"app_en.ts": '<TS language="en"><message/></TS>', "lib_en.ts": '<TS><message numerus="yes"/></TS>'}
CONTENTS |= {"lib_ms.ts": '<TS language="ms"/>'}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("po/app.pot", "po/app.pot>po/ms.po"),
        ("po/app.pot po/de.po po/ms_MY.po", "po/app.pot>po/ms_MY.po"),
        ("po/app.pot po/de/LC_MESSAGES/app.po", "po/app.pot>po/ms/LC_MESSAGES/app.po"),
        ("app.pot app.de.po", "app.pot>app.ms.po"),
        ("a.pot b.pot", "a.pot>ms/LC_MESSAGES/a.po b.pot>ms/LC_MESSAGES/b.po"),
        ("en/LC_MESSAGES/django.po", "en/LC_MESSAGES/django.po>ms/LC_MESSAGES/django.po"),
        ("po/ms.po po/de.po", "po/ms.po>po/ms.po"),
        ("i18n/en-US.json i18n/de.json package.json", "i18n/en-US.json>i18n/ms.json"),
        ("locales/en/app.json locales/ms-MY/app.json", "locales/en/app.json>locales/ms-MY/app.json"),
        ("en-GB.json en-US.json en.json ms.old.json", "en.json>ms.json"),
        ("en-us/a.json en-ui.json", "en-ui.json>ms-ui.json en-us/a.json>ms/a.json"),
        ("po/en_GB.po po/ms.po", "po/ms.po>po/ms.po"),
        ("l10n/app_en.arb", "l10n/app_en.arb>l10n/app_ms.arb"),
        ("res/values/strings.xml res/values/colors.xml", "res/values/strings.xml>res/values-ms/strings.xml"),
        ("values/strings.xml values-ms-rMY/colors.xml", "values/strings.xml>values-ms-rMY/strings.xml"),
        ("messages.xlf messages.de.xlf", "messages.xlf>messages.ms.xlf"),
        ("job.sdlxliff messages.xlf", "job.sdlxliff>job.sdlxliff"),
        ("messages.properties messages_en.properties", "messages.properties>messages_ms.properties"),
        ("ui.properties ui_de.properties log4j.properties", "ui.properties>ui_ms.properties"),
        ("en.lproj/A.strings Base.lproj/B.stringsdict", "en.lproj/A.strings>ms.lproj/A.strings"),
        ("Base.lproj/A.strings de.lproj/A.strings", "Base.lproj/A.strings>ms.lproj/A.strings"),
        ("A.xcstrings en.csv en.srt", "A.xcstrings>A.xcstrings"),
        ("app_en.ts lib_en.ts lib_ms.ts src/en.ts src/ms.ts", "app_en.ts>app_ms.ts lib_ms.ts>lib_ms.ts"),
        ("devise.en.yml database.yml en-US/main.ftl", "devise.en.yml>devise.ms.yml en-US/main.ftl>ms/main.ftl"),
        ("node_modules/a/en.json .git/en.json build/values/strings.xml token.json", ""),
    ],
)
def test_a_translation_goes_where_its_project_keeps_them(write, tmp_path, files, expected):
    for name in files.split():
        write(name, CONTENTS.get(name.rpartition("/")[2], ""))
    found = [">".join(str(path.relative_to(tmp_path)) for path in each) for each in catalogs_in(tmp_path, "en", "ms")]
    assert found == expected.split()


@pytest.mark.parametrize(("language", "folder"), [("id", "in"), ("pt-BR", "pt-rBR"), ("ms-Arab", "b+ms+Arab")])
def test_android_has_its_own_codes(write, tmp_path, language, folder):
    write("values/strings.xml", STRINGS)
    assert catalogs_in(tmp_path, "en", language)[0].target.parent.name == f"values-{folder}"
