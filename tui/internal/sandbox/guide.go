package sandbox

import (
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// A Guide is an extra panel, such as a lesson's, that chooses which others are shown.
type Guide interface {
	// Its Act is also offered every action that the sandbox itself does not know,
	// whichever panel has the focus, and its Hints always come first.
	panel.Panel
	// Panels returns the panels to show beside it, in the order of Tab.
	Panels() []panel.Name
	// Observe is shown the world after every job.
	Observe(v *panel.View) panel.Request
	// Claim may give a key an action of the guide's own, which its Act then gets. Otherwise it returns "".
	Claim(stroke keymap.Stroke, focus panel.Name) string
	// Height returns how many rows it would like at a width, frame included.
	Height(width int) int
}

// SetGuide adds a guide.
func (m *Sandbox) SetGuide(guide Guide) {
	m.guide, m.panels[panel.GuideName], m.plan.GuideHeight = guide, guide, guide.Height
	m.keepFocusShown()
}

// actionOf returns what a key does where the focus is.
func (m *Sandbox) actionOf(stroke keymap.Stroke) string {
	switch {
	case m.capturing:
		return m.options.Keys.Action(stroke, keymap.Capture)
	case m.help != nil:
		return m.options.Keys.Action(stroke, "help")
	case m.guide != nil && m.prompt == nil && !m.quitting:
		if action := m.guide.Claim(stroke, m.plan.Focus); action != "" {
			return action
		}
	}
	return m.options.Keys.Action(stroke, string(m.plan.Focus))
}
