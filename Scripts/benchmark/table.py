"""The table of costs, printed row by row in Markdown."""


class Table:
    def __init__(self) -> None:
        self.has_missed = False
        self.row("", "parallaxd", "C loop", "Target")
        print(f"|{'-' * 50}|{'-' * 15}:|{'-' * 9}:|{'-' * 26}|")

    def row(self, what: str, value: str, loop: str = "", target: str = "", ok: bool = True) -> None:
        self.has_missed |= not ok
        target += "" if ok else ": MISSED"
        print(f"| {what:48} | {value:>14} | {loop:>8} | {target:24} |", flush=True)
