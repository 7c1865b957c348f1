"""SwiftPM finds no break in the library's public API since the release."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import release
from documented_clients import git

# SwiftPM builds every target of both versions, and compares those of library products. This ends
# each manifest, so that it builds no more than the library and compares PublicMotion too.
ONLY_THE_LIBRARY = """
var needed = ["ParallaxClient"]
var kept: [Target] = []
while let name = needed.popLast() {
  guard let index = package.targets.firstIndex(where: { $0.name == name }) else { continue }
  kept.append(package.targets.remove(at: index))
  for case .byNameItem(let name, _) in kept.last?.dependencies ?? [] { needed.append(name) }
}
package.targets = kept + [.target(name: "PublicMotion")]
package.products = [.library(name: "Library", targets: ["ParallaxClient", "PublicMotion"])]
"""


def complete_package(folder, manifest):
    """Add the manifest and PublicMotion, which is ParallaxMotion with `package` made `internal`.

    ParallaxClient re-exports that module's public enums. SwiftPM does not follow a re-export, and
    in ParallaxMotion itself it would count changes to `package` declarations as breaks.
    """
    (folder / "Package.swift").write_text(manifest + ONLY_THE_LIBRARY)
    copy = shutil.copytree(folder / "Sources/ParallaxMotion", folder / "Sources/PublicMotion")
    for file in copy.rglob("*.swift"):
        file.write_text(re.sub(r"\bpackage\b", "internal", file.read_text()))


class SwiftAPITests(unittest.TestCase):
    def test_no_breaking_change(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        sources = release.git("archive", release.COMMIT, "Sources")
        subprocess.run(["tar", "-x", "-C", folder], input=sources, check=True)
        complete_package(folder, release.text("Package.swift"))
        for words in ("init -q -b main", "add .", "commit -q -m release"):
            git(folder, *words.split())

        shutil.rmtree(folder / "Sources")
        shutil.copytree(release.CHECKOUT / "Sources", folder / "Sources")
        complete_package(folder, (release.CHECKOUT / "Package.swift").read_text())

        command = ["swift", "package", "diagnose-api-breaking-changes", "HEAD"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        report = result.stderr + result.stdout
        self.assertEqual(result.returncode, 0, report)
        # A module that SwiftPM skips would not change the exit status.
        for module in ("ParallaxClient", "PublicMotion"):
            self.assertIn(f"No breaking changes detected in {module}", report)
