package terminal

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

const kittyOn = "\x1b[?31u"

// translate feeds input in chunks of the given size, with a silence at the end.
func translate(input string, chunk int) (out []byte) {
	var t translator
	for ; input != ""; input = input[min(chunk, len(input)):] {
		out = append(out, t.feed([]byte(input[:min(chunk, len(input))]))...)
	}
	return append(out, t.flush()...)
}

// receive passes translated input through tcell's own parser, and describes the messages.
func receive(translated []byte) string {
	var got []string
	d := decoder{send: func(msg tea.Msg) {
		switch msg := msg.(type) {
		case keymap.Stroke:
			got = append(got, fmt.Sprintf("%s/%s/%s", msg.Name, msg.Code, []string{"typed", "down", "repeat", "up"}[msg.Phase]))
		case PasteMsg:
			got = append(got, fmt.Sprintf("%q", msg))
		case BackgroundMsg:
			got = append(got, fmt.Sprintf("#%06x", uint32(msg)&0xffffff))
		case KeyReleasesMsg:
			got = append(got, "kitty")
		}
	}}
	events := make(chan tcell.Event, len(translated)+1)
	tcell.NewInputProcessor(events).ScanUTF8(translated)
	for len(events) > 0 {
		d.decode(<-events)
	}
	return strings.Join(got, " ")
}

var inputs = []struct{ name, input, want string }{
	{"plain keys", "aZ \r\x03é", "a/KeyA/typed Z/KeyZ/typed space/Space/typed enter/Enter/typed ctrl+c/KeyC/typed é//typed"},
	{"old sequences", "\x1b[A\x1bOB\x1b[1;2C\x1b[Z\x1b[15~\x1b[[A",
		"up/ArrowUp/typed down/ArrowDown/typed shift+right/ArrowRight/typed shift+tab/Tab/typed f5/F5/typed f1/F1/typed"},
	{"xterm's modifyOtherKeys", "\x1b[27;2;62~\x1b[27;5;122~\x1b[27;2;9~\x1b[27;2;1046~",
		">/Period/typed ctrl+z/KeyZ/typed shift+tab/Tab/typed Ж//typed"},
	{"Esc twice", "\x1b\x1b", "esc/Escape/typed esc/Escape/typed"},
	{"Alt keys that look like strings", "\x1b_\x1bX\x1b]q", "alt+_/Minus/typed alt+X/KeyX/typed alt+]/BracketRight/typed q/KeyQ/typed"},
	{"broken UTF-8", "\xff\xc3q\xe2\x82", "q/KeyQ/typed"},
	{"an unfinished sequence", "\x1b[12\x03", "ctrl+c/KeyC/typed"},
	{"background", "\x1b]11;rgb:ffff/8080/0000\x1b\\\x1b]11;rgb:10/20/30\a\x1b]11;nonsense\a", "#ff8000 #102030"},
	{"paste", "\x1b[200~q\r\n\t\x03é\x1b\x1b[201~p", `"q\n\té" p/KeyP/typed`},
	{"a forged marker", "\x1b[33554432u", ""},
	{"too little of the protocol", "\x1b[?1u\x1b[100u", "d/KeyD/typed"},
	{"a held key", kittyOn + "\x1b[100;;100u\x1b[100;1:2;100u\x1b[100;1:3u", "kitty d/KeyD/down d/KeyD/repeat /KeyD/up"},
	{"a held arrow", kittyOn + "\x1b[D\x1b[1;1:2D\x1b[1;129:3D", "kitty left/ArrowLeft/down left/ArrowLeft/repeat /ArrowLeft/up"},
	{"function keys", kittyOn + "\x1b[P\x1b[13~\x1b[6;1:3~\x1b[27u\x1b[127u\x1b[9;2u",
		"kitty f1/F1/down f3/F3/down /PageDown/up esc/Escape/down backspace/Backspace/down shift+tab/Tab/down"},
	{"F3 in kitty 0.26", kittyOn + "\x1b[R\x1b[1;1:3R", "kitty f3/F3/down /F3/up"},
	{"Shift let go first", kittyOn + "\x1b[57441;2u\x1b[46:62;2;62u\x1b[57441;1:3u\x1b[46;1:3u",
		"kitty /ShiftLeft/down >/Period/down /ShiftLeft/up /Period/up"},
	{"Shift without text", kittyOn + "\x1b[46:62;2u\x1b[114;2u", "kitty >/Period/down R/KeyR/down"},
	{"Num Lock", kittyOn + "\x1b[99;133u", "kitty ctrl+c/KeyC/down"},
	{"another layout", kittyOn + "\x1b[1074::100;;1074u\x1b[1074::100;1:3u\x1b[1089::99;5u", "kitty в/KeyD/down /KeyD/up ctrl+c/KeyC/down"},
	{"Caps Lock", kittyOn + "\x1b[112;65;80u\x1b[114:82;66;114u\x1b[1079::112;65;1047u\x1b[32;65;32u",
		"kitty p/KeyP/down R/KeyR/down з/KeyP/down space/Space/down"},
	{"the terminal's attributes", "\x1b[?62;22cq", "q/KeyQ/typed"},
	{"a key that tcell does not know", kittyOn + "\x1b[100~q", "kitty q/KeyQ/typed"},
	{"an input method", kittyOn + "\x1b[0;;26085:26412u", "kitty 日//typed 本//typed"},
}

func TestInputSplitAnywhere(t *testing.T) {
	for _, test := range inputs {
		for chunk := 1; chunk <= len(test.input); chunk++ {
			if got := receive(translate(test.input, chunk)); got != test.want {
				t.Errorf("%s, in chunks of %d:\n got %s\nwant %s", test.name, chunk, got, test.want)
				break
			}
		}
	}
}

func FuzzTranslate(f *testing.F) {
	for _, test := range inputs {
		f.Add(test.input, uint8(1))
	}
	f.Fuzz(func(t *testing.T, input string, chunk uint8) {
		whole := translate(input, len(input))
		if split := translate(input, int(chunk)+1); !bytes.Equal(split, whole) {
			t.Errorf("split gives %q, whole %q", split, whole)
		}
		if !utf8.Valid(whole) {
			t.Errorf("tcell would spin on %q", whole)
		}
		if strings.Contains(input, "_") {
			return // a Windows key report can ask tcell for any number of events
		}
		if got := receive(append(whole, "\x1b[201~q"...)); !strings.HasSuffix(" "+got, " q/KeyQ/typed") {
			t.Errorf("the next key was lost or changed: %s", got)
		}
	})
}

func TestTeaKey(t *testing.T) {
	for _, name := range []string{"a", "é", "+", "alt+b", "ctrl+a", "left", "ctrl+left", "backspace", "delete", "enter", "pgdown"} {
		if key, ok := TeaKey(keymap.Stroke{Name: name}); !ok || key.String() != name {
			t.Errorf("%s became %s, %v", name, key, ok)
		}
	}
	if key, _ := TeaKey(keymap.Stroke{Name: "space", Text: " "}); string(key.Runes) != " " {
		t.Errorf("space types %q", key.Runes)
	}
	if key, ok := TeaKey(keymap.Stroke{Code: "KeyA", Phase: keymap.Up}); ok {
		t.Errorf("a release became %s", key)
	}
}
