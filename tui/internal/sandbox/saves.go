package sandbox

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

// A saveWatcher turns each save of the sim's files into a message.
type saveWatcher struct {
	saves, ended <-chan struct{}
}

// savedMsg names its watcher, because a message may outlive the sandbox that waited for it.
type savedMsg struct{ watcher *saveWatcher }

func (w *saveWatcher) watch(s *session.Session) (err error) {
	w.saves, w.ended, err = s.Saves()
	return err
}

// next returns a command that waits for one save. It is nil for a sim without files.
func (w *saveWatcher) next() tea.Cmd {
	saves, ended := w.saves, w.ended
	if saves == nil {
		return nil
	}
	return func() tea.Msg {
		select {
		case _, open := <-saves:
			if open {
				return savedMsg{w}
			}
		case <-ended:
		}
		return nil
	}
}
