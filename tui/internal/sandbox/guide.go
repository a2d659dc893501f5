package sandbox

import "github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"

// A Guide is an extra panel, such as a lesson's, that chooses which others are shown.
type Guide interface {
	// Its Act is also offered every action that the sandbox itself does not know,
	// whichever panel has the focus, and its Hints always come first.
	panel.Panel
	// Panels returns the panels to show beside it, in the order of Tab.
	Panels() []panel.Name
	// Height returns how many rows it would like at a width, frame included.
	Height(width int) int
}

// SetGuide adds a guide.
func (m *Sandbox) SetGuide(guide Guide) {
	m.guide, m.panels[panel.GuideName], m.plan.GuideHeight = guide, guide, guide.Height
}
