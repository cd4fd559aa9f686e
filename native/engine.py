"""The solitaires' kernels, as bytecode may call them: the rules of every game, and the search.

They are one module because each is linked with a copy of all that it calls, and the search calls
most of the rules. `rules/fields.py` describes a game's state, and `search/` a search's memory.
"""

from pocket52.native.rules.choice import rank_places as rank_places
from pocket52.native.rules.log import logged_move as logged_move
from pocket52.native.rules.log import note_seen as note_seen
from pocket52.native.rules.log import replay as replay
from pocket52.native.rules.log import replay_checked as replay_checked
from pocket52.native.rules.moves import generate as generate
from pocket52.native.rules.moves import label as label
from pocket52.native.rules.play import play as play
from pocket52.native.rules.progress import collect_all as collect_all
from pocket52.native.rules.progress import face_down as face_down
from pocket52.native.rules.progress import unsorted as unsorted
from pocket52.native.rules.progress import won as won
from pocket52.native.rules.rows import settled as settled
from pocket52.native.rules.safety import is_safe as is_safe
from pocket52.native.rules.soundness import is_sound as is_sound
from pocket52.native.rules.vetoes import stock_veto as stock_veto
from pocket52.native.rules.vetoes import veto as veto
from pocket52.native.search.attempt import run_attempt as run_attempt
from pocket52.native.search.beam import start_beam as start_beam
from pocket52.native.search.best_first import start_search as start_search
from pocket52.native.search.depth_first import start_depth_first as start_depth_first
from pocket52.native.search.describe import describe as describe
from pocket52.native.search.line import trace as trace
from pocket52.native.search.line import unfold as unfold
from pocket52.native.search.lookahead import run_lookahead as run_lookahead
from pocket52.native.search.lookahead import start_lookahead as start_lookahead
from pocket52.native.search.shorten import shorten as shorten
