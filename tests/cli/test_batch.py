"""A batch keeps relative paths, gives each input an output of its own, and goes on past a bad file."""

import json
import os
import pty
import signal
import subprocess
from pathlib import Path

from cli_case import HONE, CliCase


class Batch(CliCase):
    def add(self, *names: str) -> None:
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(self.module)

    def assert_outputs(self, *names: str, folder: str = "out") -> None:
        files = [path for path in (self.folder / folder).rglob("*") if path.is_file()]
        found = {str(path.relative_to(self.folder / folder)): path.read_bytes() for path in files}
        self.assertEqual(found, dict.fromkeys(names, self.optimized))

    def test_a_folder_keeps_its_shape_with_any_number_of_jobs(self) -> None:
        names = [f"{folder}{index}.spv" for folder in ("", "a/", "a/b c/") for index in range(10)]
        self.add(*(f"in/{name}" for name in names), "in/notes.txt")
        for jobs in ("1", "7"):
            process = self.hone("in", "-o", f"out/{jobs}/", "-j", jobs)
            self.assert_outputs(*names, folder=f"out/{jobs}")
            self.assert_says(process, f"30 optimized, 0 failed; {30 * len(self.module)} bytes")
            self.assertNotIn(b"\r", process.stderr)

    def test_one_file_goes_into_the_folder(self) -> None:
        self.hone(str(self.input), "-o", "out/")
        self.assert_outputs("in.spv")

    def test_equal_names_stay_apart(self) -> None:
        self.add("s/a/x.spv", "s/ab/x.spv")
        self.hone("s/a/x.spv", "s/ab", "-o", "out/")
        self.assert_outputs("a/x.spv", "ab/x.spv")

    def test_a_file_that_is_named_twice_is_done_once(self) -> None:
        self.add("in/a/x.spv", "in/a/y.bin")
        process = self.hone("in/a/x.spv", "in", "./in/a/../a/x.spv", "in/a", "in/a/y.bin", "-o", "out/")
        self.assert_says(process, "2 optimized")
        self.assert_outputs("a/x.spv", "a/y.bin")

    def test_in_place(self) -> None:
        self.add("in/x.spv", "in/a/x.spv")
        self.hone("in", "-o", "in/")
        self.assert_outputs("x.spv", "a/x.spv", folder="in")

    def test_old_outputs_are_not_taken_as_inputs(self) -> None:
        for _ in range(2):
            self.assert_says(self.hone(".", "-o", "out/"), "1 optimized")
        self.assert_outputs("in.spv")

    def test_an_output_never_replaces_another_input(self) -> None:
        (self.folder / "out").mkdir()
        (self.folder / "out/in.spv").write_bytes(b"other")
        self.assert_says(self.hone("in.spv", "out/in.spv", "-o", "out/", status=1), "among the inputs")
        self.assertEqual((self.folder / "out/in.spv").read_bytes(), b"other")

    def test_links_neither_loop_nor_join_two_outputs(self) -> None:
        self.add("in/x.spv", "in/a/x.spv")
        (self.folder / "in/loop").symlink_to(".")
        (self.folder / "in/y.spv").symlink_to("x.spv")
        self.hone("in", "-o", "out/")
        self.assert_outputs("x.spv", "y.spv", "a/x.spv")
        (self.folder / "linked").mkdir()
        (self.folder / "linked/a").symlink_to(".")
        (self.folder / "linked/y.spv").symlink_to("x.spv")
        self.assert_says(self.hone("in", "-o", "linked/", status=1), "1 optimized, 2 failed", "symbolic link")

    def test_it_goes_on_past_bad_files(self) -> None:
        self.add("in/a.spv", "in/z.spv")
        (self.folder / "in/empty.spv").touch()
        (self.folder / "in/broken.spv").symlink_to("nowhere")
        os.mkfifo(self.folder / "in/pipe.spv")
        process = self.hone("absent", "in", "-o", "out/", status=1)
        self.assert_says(process, "hone: absent: ", "hone: in/empty.spv: ", "in/broken.spv", "2 optimized, 3 failed")
        self.assert_outputs("a.spv", "z.spv")

    def test_a_copied_module_is_no_failure(self) -> None:
        newer = self.module + b"\xff\xff\x01\x00"
        (self.folder / "newer.spv").write_bytes(newer)
        process = self.hone(".", "-o", "out/", "--on-unknown=copy", "--report=report.html")
        self.assert_says(process, "newer.spv: copied unchanged", "1 optimized, 1 copied, 0 failed")
        self.assertEqual((self.folder / "out/newer.spv").read_bytes(), newer)

    def test_what_would_fail_for_every_file_is_said_once(self) -> None:
        self.add("in/a.spv", "in/b.spv")
        self.assertEqual(self.hone("in", "-o", "out/", "--passes=typo", status=2).stderr.count(b"typo"), 1)
        self.assert_says(self.hone("in", "-o", "in.spv/", status=1), "in.spv: cannot create")
        self.assert_says(self.hone("out", "-o", "out/", status=1), "no .spv files")
        self.assert_says(self.hone("-", "-o", "out/", status=2), "standard input")
        for jobs in ("0", "-1", "2x", "", "99999999999"):
            self.assert_says(self.hone("in", "-o", "out/", "-j", jobs, status=2), "number of jobs")

    def test_json_is_a_line_for_each_module(self) -> None:
        self.add("in/a.spv", "in/b.spv")
        lines = self.hone("in", "--stats=json").stdout.splitlines()
        self.assertEqual(sorted(json.loads(line)["file"] for line in lines), ["in/a.spv", "in/b.spv"])

    def test_a_closed_stream_does_not_lend_its_number_to_a_file(self) -> None:
        # A full pipe holds the batch half way, where its descriptors can be seen.
        self.add(*(f"in/{index}.spv" for index in range(200)))
        command = [str(HONE), "in", "-o", "out/", "--print-ir", "-j1"]
        with subprocess.Popen(
            ["sh", "-c", 'exec "$@" 2>&-', "sh", *command], cwd=self.folder, stdout=subprocess.PIPE, pipesize=4096
        ) as process:
            assert process.stdout is not None
            process.stdout.read(1)
            taken = Path(f"/proc/{process.pid}/fd/2").is_dir()
            process.stdout.read()
        self.assertTrue(taken)
        self.assert_outputs(*(f"{index}.spv" for index in range(200)))

    def test_a_terminal_shows_progress(self) -> None:
        self.add("in/a.spv", "in/b.spv")
        screen, terminal = pty.openpty()
        subprocess.run([HONE, "in", "-o", "out/"], cwd=self.folder, stderr=terminal, check=True)
        os.close(terminal)
        with open(screen, "rb", buffering=0) as file:
            shown = b""
            while b"optimized" not in shown:
                shown += file.read(4096)
        self.assertRegex(shown, rb"hone: 1/2.*\r\x1b\[Khone: 2 optimized")

    def test_an_interruption_leaves_only_whole_files(self) -> None:
        self.add(*(f"in/{index}.spv" for index in range(500)))
        # The reports overfill the pipe, so the batch cannot end before the signal comes.
        command = [str(HONE), "in", "-o", "out/", "-j4", "--stats"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, bufsize=0, pipesize=4096) as process:
            assert process.stdout
            process.stdout.read(1)
            process.terminate()
            process.stdout.read()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        names = os.listdir(self.folder / "out")
        self.assertLess(len(names), 500)
        self.assert_outputs(*(name for name in names if name.endswith(".spv")))
