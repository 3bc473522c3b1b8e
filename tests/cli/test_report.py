"""The page holds what it should, and in a browser it sorts, filters and shows a module's strings as text."""

import html
import json
import os
import re
import shutil
import unittest
from typing import Any

import toolchain
from cli_case import SOURCE, CliCase

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>&amp;"
NAME = "<img src=x onerror=alert(1)>.spv"
REMARKED_LINE = "  data.values[2] = data.values[0];"

# Uses the page as a reader would, and leaves what it saw in the title.
VISIT = """<script>
const texts = (query) => [...document.querySelectorAll(query)].map((node) => node.textContent);
const names = () => texts("#shaders tbody tr:not([hidden]) a");
const seen = { headline: texts("#headline"), dots: texts("circle").length, bars: texts("#totals .bar").length };
const bytes = document.querySelectorAll("th button")[1];
bytes.click();
seen.ascending = names();
bytes.click();
seen.descending = names();
Object.assign(document.querySelector("#filter"), { value: "IMG" }).dispatchEvent(new Event("input"));
seen.filtered = names();
document.querySelector("#shaders tbody tr:not([hidden]) a").click();
addEventListener("hashchange", () => {
  Object.assign(seen, { title: texts("#shader h1"), code: texts(".code"), remarked: texts(".remarked td") });
  document.title = JSON.stringify({ ...seen, listings: texts("pre"), images: document.images.length });
});
</script>"""


class Report(CliCase):
    def compile_with_source(self, name: str, flag: str, environment: str = "vulkan1.3") -> None:
        source = self.folder / "shader.comp"
        source.write_text(f"{SOURCE}// {MARKUP}\n")
        toolchain.compile_shader(source, self.folder / name, environment, [flag])

    def data(self, kind: str) -> list[Any]:
        page = (self.folder / "report.html").read_text()
        return [json.loads(text) for text in re.findall(f'class="{kind}">(.*?)</script>', page)]

    def test_a_report_changes_no_output_and_prints_nothing(self) -> None:
        process = self.hone("in.spv", "-o", "out.spv", "--report", "report.html")
        self.assertEqual((process.stdout, process.stderr, self.output.read_bytes()), (b"", b"", self.optimized))
        (summary,) = self.data("summary")
        self.assertEqual(summary["counts"]["bytes"], [len(self.module), len(self.optimized)])

    def test_source_comes_from_either_kind_of_debug_information(self) -> None:
        for flag in ("-g", "-gVS"):
            with self.subTest(flag):
                self.compile_with_source("in.spv", flag)
                self.hone("in.spv", "--strip-debug", "--report=report.html")
                (details,) = self.data("details")
                self.assertIn(MARKUP, details["sources"][0]["text"])
                self.assertNotIn("<img", (self.folder / "report.html").read_text())

    def test_a_report_cannot_replace_a_module(self) -> None:
        self.assert_says(self.hone("--report", "in.spv", "in.spv", status=2), ".html")

    @unittest.skipUnless(shutil.which("chromium"), "chromium is not installed")
    def test_in_a_browser(self) -> None:
        self.compile_with_source(NAME, "-g", "vulkan1.0")  # whose source starts with a preamble and #line
        (self.folder / "bad.spv").touch()
        self.hone(NAME, "in.spv", "bad.spv", "--report", "report.html", status=1)
        page = self.folder / "report.html"
        page.write_text(page.read_text().replace("</body>", VISIT + "</body>"))

        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync --virtual-time-budget=5000 --dump-dom"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        document = toolchain.run(["chromium", *flags.split(), f"--user-data-dir={self.folder}/profile", page.as_uri()])
        seen = json.loads(html.unescape(re.findall("<title>(.*?)</title>", document)[0]))

        self.assertEqual((seen["headline"], seen["dots"], seen["images"]), (["2 optimized, 1 not."], 2, 0))
        self.assertEqual(seen["bars"], 2 * len(self.data("summary")[0]["counts"]))
        self.assertEqual(seen["ascending"], ["in.spv", NAME, "bad.spv"])
        self.assertEqual(seen["descending"], [NAME, "in.spv", "bad.spv"])
        self.assertEqual((seen["filtered"], seen["title"]), ([NAME], [NAME]))
        self.assertIn(f"// {MARKUP}", seen["code"])
        self.assertIn("load of `data.values`", seen["remarked"][seen["remarked"].index(REMARKED_LINE) + 1])
        self.assertEqual(["FunctionCall" in listing for listing in seen["listings"]], [True, False])
