package shell

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

// watchingAfter is how long the user has to leave the keys and the mouse alone to count as only watching.
//
// From then on ticks come in pairs: the sim still gets sixty frames a second, and the screen thirty pictures. Waking up
// and drawing cost more than a small sim does, so that saves about a quarter: see BenchmarkRatioPlayingOnTheScreen.
const watchingAfter = 2 * time.Second

// nextTick asks for a tick if anything is waiting for one. Ticks aim at absolute
// deadlines, so that the time spent between them does not add up.
func (s *Shell) nextTick(now time.Time) tea.Cmd {
	if s.ticking {
		return nil
	}
	if !s.dirty && !s.drawn && !s.page.Animated() {
		s.deadline = time.Time{}
		return nil
	}
	if s.deadline.IsZero() {
		s.deadline = now
	}
	ticks := max(1, now.Sub(s.deadline)/session.Tick)
	if s.page.Animated() && now.Sub(s.lastInput) > watchingAfter {
		ticks = max(ticks, 2)
	}
	s.ticking, s.deadline = true, s.deadline.Add(ticks*session.Tick)
	return tea.Tick(time.Until(s.deadline), func(time.Time) tea.Msg { return session.Ticks(ticks) })
}
