package terminal

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// A PasteMsg is pasted text, with \n between its lines and no other control
// codes but tabs. It is cut off after a mebibyte.
type PasteMsg string

// A KeyReleasesMsg says that the terminal reports key releases. Until one comes,
// holds are inferred.
type KeyReleasesMsg struct{}

// A BackgroundMsg tells the terminal's background colour. Some never do.
type BackgroundMsg canvas.Color

const (
	maxPasteBytes = 1 << 20
	pasteWait     = 2 * time.Second // if the end of a paste is lost, keys work again after this time
)

// forward sends tcell's events to the model, one at a time and in order.
func (t *Terminal) forward(ctx context.Context, send func(tea.Msg)) {
	d := decoder{send: send}
	width, height := t.screen.Size()
	send(tea.WindowSizeMsg{Width: width, Height: height})
	for {
		var silence <-chan time.Time
		if d.pasting {
			silence = time.After(pasteWait)
		}
		select {
		case event := <-t.events:
			if _, resized := event.(*tcell.EventResize); resized {
				// tcell posts each resize from a goroutine of its own, so they can swap places.
				event = tcell.NewEventResize(t.screen.Size())
			}
			d.decode(event)
		case <-silence:
			d.endPaste()
		case <-ctx.Done():
			return
		}
	}
}

// A decoder turns tcell's events, with the markers among them, into messages.
type decoder struct {
	send    func(tea.Msg)
	mouse   keymap.Mouse
	next    marker // about the next key
	pasting bool
	pasted  strings.Builder
}

func (d *decoder) decode(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventKey:
		d.decodeKey(event)
	case *tcell.EventMouse:
		for _, gesture := range d.mouse.Read(event) {
			d.send(gesture)
		}
	case *tcell.EventResize:
		width, height := event.Size()
		d.send(tea.WindowSizeMsg{Width: width, Height: height})
	case *tcell.EventFocus:
		if event.Focused {
			d.send(tea.FocusMsg{})
		} else {
			d.send(tea.BlurMsg{})
		}
	case *tcell.EventPaste:
		if event.Start() {
			d.pasting = true
		} else if d.pasting {
			d.endPaste()
		}
	}
}

func (d *decoder) decodeKey(event *tcell.EventKey) {
	switch m := marker(event.Rune()); {
	case m.kind() == keyMarker:
		d.next = m
		return
	case m.kind() == releasesMarker:
		d.send(KeyReleasesMsg{})
	case m.kind() == backgroundMarker:
		d.send(BackgroundMsg(m.color()))
	case d.pasting:
		d.paste(event)
	default:
		phase, place := d.next.key()
		stroke := keymap.NewStroke(event, phase, place)
		stroke.Name = d.next.ignoreCapsLock(stroke.Name)
		if stroke.Name != "" || stroke.Code != "" {
			d.send(stroke)
		}
	}
	d.next = 0
}

var pastedKeys = map[tcell.Key]string{tcell.KeyEnter: "\r", tcell.KeyCtrlJ: "\n", tcell.KeyTab: "\t"}

func (d *decoder) paste(event *tcell.EventKey) {
	switch {
	case d.pasted.Len() >= maxPasteBytes:
	case event.Key() == tcell.KeyRune && !unicode.IsControl(event.Rune()):
		d.pasted.WriteRune(event.Rune())
	default:
		d.pasted.WriteString(pastedKeys[event.Key()])
	}
}

func (d *decoder) endPaste() {
	d.send(PasteMsg(userfile.PlainLineEnds(d.pasted.String())))
	d.pasting = false
	d.pasted.Reset()
}

var teaKeys = func() map[string]tea.KeyType {
	keys := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if name := key.String(); name != "" {
			keys[name] = key
		}
	}
	return keys
}()

// TeaKey returns a stroke as the widgets of Bubbles take it, if they have a name for it.
func TeaKey(stroke keymap.Stroke) (tea.KeyMsg, bool) {
	name, alt := strings.CutPrefix(stroke.Name, "alt+")
	if key, ok := teaKeys[name]; ok {
		return tea.KeyMsg{Type: key, Runes: []rune(stroke.Text), Alt: alt}, true
	}
	chars := []rune(cmp.Or(stroke.Text, name)) // under Caps Lock the two differ
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: chars, Alt: alt}, len(chars) == 1
}
