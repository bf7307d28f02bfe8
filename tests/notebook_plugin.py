"""nbval compares each cell's text. Pictures, widgets and progress bars vary between machines."""

UNCOMPARED = ("image/svg+xml", "text/html", "application/vnd.jupyter.widget-view+json", "stderr")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += UNCOMPARED
