"""How many of the regions that a workload enters Adapt may resize or fold."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from measure import ADAPT, Runner, Series
from scenario import SCENARIOS
from workload import Workload

OBSTACLES_SHOWN = 3


@dataclass(frozen=True)
class Region:
    seconds: float
    # None unless the region is fixed.
    obstacle: str | None


def parse_report(text: str) -> list[Region]:
    report = json.loads(text)
    if (report["format"], report["version"]) != ("adapt-report", 1):
        raise SystemExit(f"bench: cannot read {report['format']} version {report['version']}")
    return [
        Region(
            sum(version["seconds"] for version in region["versions"].values()),
            (region["obstacle"] or "unnamed") if region["class"] == "fixed" else None,
        )
        for region in report["regions"]
    ]


def entered_regions(runner: Runner, workload: Workload) -> list[Region] | None:
    report = runner.work / "reports" / f"{workload.name}.json"
    report.parent.mkdir(exist_ok=True)
    report.unlink(missing_ok=True)
    series = Series()
    runner.run(
        workload, SCENARIOS[0], replace(ADAPT, environment={"ADAPT_REPORT": str(report)}), series
    )
    if series.complete and report.exists():
        return parse_report(report.read_text())
    cause = "no report was written" if series.complete else series.failure or "time-out"
    print(f"{workload.name:<18}{cause}")
    return None


def percent(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def print_shares(label: str, regions: Sequence[Region]) -> None:
    free = [region for region in regions if region.obstacle is None]
    seconds = sum(region.seconds for region in regions)
    counts = Counter(region.obstacle for region in regions if region.obstacle)
    lost = {
        obstacle: sum(region.seconds for region in regions if region.obstacle == obstacle)
        for obstacle in counts
    }
    obstacles = "; ".join(
        f"{obstacle} ({counts[obstacle]}, {percent(lost[obstacle], seconds)})"
        for obstacle in sorted(lost, key=lost.__getitem__, reverse=True)[:OBSTACLES_SHOWN]
    )
    by_count = percent(len(free), len(regions))
    by_time = percent(sum(region.seconds for region in free), seconds)
    share = f"{len(free)}/{len(regions)}"
    print(f"{label:<18}{share:>9}{by_count:>10}{by_time:>9}  {obstacles}".rstrip(), flush=True)


def print_coverage(runner: Runner, groups: dict[str, list[Workload]]) -> bool:
    """Returns whether every run finished."""
    print("\nEntered regions that are resizable or foldable")
    print(f"{'':<18}{'regions':>9}{'by count':>10}{'by time':>9}  fixed by (regions, time)")
    finished = True
    everything: list[Region] = []
    for group, workloads in groups.items():
        first = len(everything)
        for workload in workloads:
            regions = entered_regions(runner, workload)
            if regions is None:
                finished = False
            else:
                print_shares(workload.name, regions)
                everything += regions
        print_shares(f"total: {group}", everything[first:])
        print()
    print_shares("total", everything)
    return finished
