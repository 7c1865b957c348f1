import re
import shutil

from support import CHECKOUT, UnpackedTest, run


class PackageTest(UnpackedTest):
    def test_lintian_finds_no_error_but_the_absent_licence(self):
        report = run("lintian", "--allow-root", self.package, check=False)
        self.assertEqual(re.findall(r"^E: parallaxd: (.*)", report, re.M), ["no-copyright-file"])

    def test_the_programs_need_no_swift_runtime(self):
        for program in ("parallaxd", "parallaxctl"):
            needed = re.findall(
                r"NEEDED +(\S+)", run("objdump", "-p", self.tree / "usr/bin" / program)
            )
            self.assertIn("libc.so.6", needed)
            self.assertNotRegex(" ".join(needed), "swift|Foundation|dispatch|BlocksRuntime")

    def test_systemd_finds_no_fault_in_the_units(self):
        # It looks for the programs and the man pages, so point it at the unpacked ones.
        environment = {"MANPATH": f"{self.tree}/usr/share/man", "XDG_RUNTIME_DIR": str(self.tree)}
        for scope in ("system", "user"):
            copies = shutil.copytree(self.tree / "usr/lib/systemd" / scope, self.tree / scope)
            units = sorted(copies.iterdir())
            for unit in units:
                unit.write_text(unit.read_text().replace("=/usr/bin/", f"={self.tree}/usr/bin/"))
            report = run("systemd-analyze", f"--{scope}", "verify", *units, env=environment)
            self.assertNotIn("parallax", report)

    def test_the_exposure_is_at_most_1_2(self):
        unit = self.tree / "usr/lib/systemd/system/parallaxd.service"
        report = run("systemd-analyze", "security", "--offline=true", unit)
        self.assertLessEqual(float(re.search(r"parallaxd.service: ([\d.]+)", report)[1]), 1.2)

    def test_the_man_pages_are_valid_and_have_every_flag(self):
        for program, page in [
            ("parallaxd", "man8/parallaxd.8"),
            ("parallaxctl", "man1/parallaxctl.1"),
        ]:
            command = [program] if program == "parallaxd" else [program, "watch"]
            help_text = run(self.tree / "usr/bin" / program, *command[1:], "--help")
            text = run("man", "--warnings", "-l", self.tree / f"usr/share/man/{page}.gz")
            self.assertNotIn("troff", text)
            self.assertIn("--smoothing-time", help_text)
            for flag in re.findall(r"--[a-z-]+", help_text):
                self.assertIn(flag, text)

    def test_the_example_config_is_up_to_date(self):
        self.assertEqual(
            (CHECKOUT / "systemd/parallaxd.conf").read_text(),
            (self.tree / "etc/parallaxd.conf").read_text(),
            "run `$(Scripts/build)/parallax-docs FOLDER`, and copy its parallaxd.conf to systemd/",
        )

    def test_the_example_config_is_valid_with_every_line_switched_on(self):
        config, trace = self.tree / "all.conf", self.tree / "turn.csv"
        text, count = re.subn(
            r"^#(?=\w)", "", (self.tree / "etc/parallaxd.conf").read_text(), flags=re.M
        )
        self.assertGreater(count, 10)
        config.write_text(text)
        rows = [f"{index / 100},0.2,0.6,0,0,9.81,0" for index in range(100)]
        trace.write_text("\n".join(["t,gx,gy,gz,ax,ay,az", *rows, ""]))
        render = [self.tree / "usr/bin/parallaxctl", "render", trace]
        self.assertEqual(run(*render, "--config", config), run(*render))
