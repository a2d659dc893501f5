package panel

import (
	"fmt"
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// DrawHeader draws the top row. Call it before the other bars.
func (b *Bars) DrawHeader(c canvas.Canvas, name string, s session.Status) {
	const minWidthForHelp = 72
	th := b.Theme
	width, _ := c.Size()
	b.buttons, b.track = b.buttons[:0], image.Rectangle{}

	var right []word
	if width >= minWidthForHelp {
		right = []word{badge(th.Muted, b.Keys.Key("help")+" help", "help")}
	}
	left := []word{badge(th.Brand, text.Truncate(english.Safe(name), max(4, (width-8)/4)), "menu"), playBadge(th, s)}
	add := func(ink theme.Ink, words, action string) {
		if words != "" {
			left = append(left, word{ink: ink, text: english.Safe(words), action: action, before: 2})
		}
	}
	add(th.Strong, "frame "+number(s.Position.Frame), "goto")
	if s.InSystem() {
		add(th.Changed, s.Place, "step-row")
	}
	for _, state := range s.States {
		add(th.Keyword, describeState(state), "")
	}
	if s.RecordingTo != "" {
		add(th.Error, "● rec", "record")
	}
	add(th.Warning, s.Rate, "frame-rate")
	if s.Pace != session.NormalPace {
		add(th.Warning, s.Pace, "faster")
	}
	add(th.Text, text.Count(s.Entities, "entity"), "tables")
	add(th.Muted, "delta "+text.Duration(s.Clock.Delta), "frame-rate")
	add(th.Muted, fmt.Sprintf("%.2f s", s.Clock.Elapsed.Seconds()), "")
	if !s.PlayingFrames && !s.InSystem() {
		add(th.Muted, s.Place, "")
	}
	b.drawRow(c, left, right)
	c.Restyle(th.Bar.Over)
}

// describeState also names the value that has been asked for and has yet to apply.
func describeState(state inspect.State) string {
	words := state.Name + ": " + state.Current
	if state.Next != "" && state.Next != state.Current {
		words += " → " + state.Next
	}
	return words
}

func playBadge(th *theme.Theme, s session.Status) word {
	switch {
	case s.Playing && s.InPast:
		return badge(th.Past, "▶ replaying", "play")
	case s.Playing:
		return badge(th.Playing, "▶ playing", "play")
	case s.InPast:
		return badge(th.Past, "◀ paused", "play")
	}
	return badge(th.Paused, "‖ paused", "play")
}
