"""`fievre review`: a game's summary, and one page that holds the whole review."""

from pathlib import Path

from fievre import analysis
from fievre.analysis.summary import described, sentences
from fievre.charts.drawing import inline
from fievre.charts.reviews import all_charts
from fievre.cli.checks import check_free
from fievre.game import drawing
from fievre.game.opening import open_game
from fievre.rules.options import Rules
from fievre.text.files import write_bytes
from fievre.text.templates import render


def report(file: Path, rules: Rules | None, rollouts: int, html: Path | None, force: bool) -> None:
    check_free([html] if html else [], force)
    review = analysis.review(open_game(file, rules), rollouts)
    print(review.summary)
    if html:
        game = review.game
        page = render(
            "cli/report.html",
            game=game,
            summary=sentences(review),
            b=drawing.board(game, bots=list(game.bots)),
            charts=[inline(chart(review)) for chart in all_charts(review).values()],
            mistakes=[described(game, row) for row in review.mistakes.to_dicts()],
        )
        write_bytes(html, page.encode())
