package sandbox

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// playsUntouchedFor is how long a run that the guide has started plays without input. A learner reads and types
// for much longer, and a playing sim would drain a laptop all that time.
const playsUntouchedFor = 20 * time.Second

// rest pauses a run that the user has not asked to play, and that nobody is playing.
type rest struct {
	// due is zero unless such a run is playing.
	due time.Time
	// isResting is set from the pause until the run goes on or is moved.
	isResting bool
}

func (m *Sandbox) playForAWhile() {
	m.session.Play(m.now)
	m.rest = rest{due: m.now.Add(playsUntouchedFor)}
}

func (m *Sandbox) restIfDue() {
	if !m.rest.due.IsZero() && m.now.After(m.rest.due) && m.session.Status().Playing {
		m.session.Pause(m.now)
		m.informGuide()
		m.rest = rest{isResting: true}
		if !m.code.isEditing {
			m.messages.flash(panel.Plain, "Paused while you read. Press "+panel.KeyLabel(m.keys.Key("play"))+" to play.")
		}
	}
}

// wake is for input to the sim, which shows that somebody is playing it. A run that the user has stopped or moved stays as it is.
func (m *Sandbox) wake() {
	if status := m.session.Status(); m.rest.isResting && !status.InPast && !status.MidFrame || !m.rest.due.IsZero() && status.Playing {
		m.messages.clear()
		m.playForAWhile()
	}
}
