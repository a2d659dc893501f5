package sandbox

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

// A queue holds back input that needs the world while a job has it, and all input after
// that. So no key of a burst is lost, or lands in the wrong place.
type queue struct {
	session *session.Session
	layers  *stack
	waiting []tea.Msg
}

func (q *queue) add(msg tea.Msg) { q.waiting = append(q.waiting, msg) }

// drain passes the input to handle, until that reports false.
func (q *queue) drain(handle func(tea.Msg) bool, now time.Time) {
	for len(q.waiting) > 0 {
		if handle(q.waiting[0]) {
			q.waiting = q.waiting[1:]
			continue
		}
		q.session.CancelLookup()
		urgent := q.firstUrgent(now)
		if urgent <= 0 {
			return
		}
		q.waiting = q.waiting[urgent:]
	}
}

// firstUrgent finds a key that must not wait behind a job that may never end, or returns -1.
func (q *queue) firstUrgent(now time.Time) int {
	busy, slow := q.session.Busy(now)
	_, prompting := q.layers.top().(*prompt)
	// After a key that opens a prompt, a q is probably a letter of the answer.
	typing := prompting
	return slices.IndexFunc(q.waiting, func(msg tea.Msg) bool {
		stroke, _ := msg.(keymap.Stroke)
		switch q.layers.top().action(stroke) {
		case "console", "edit", "inspector.edit", "list.filter":
			typing = true
		case "quit-now":
			return true
		case "close":
			return slow
		case "quit", "help", "suspend":
			return slow && !typing || busy.Stuck > time.Second && !prompting
		}
		return false
	})
}
