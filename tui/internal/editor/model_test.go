package editor

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

var typists = flag.Int("typists", 30, "the number of seeds of TestRandomTypingMatchesAPlainModel")

// alphabet has characters of one, two and no cells of their own, and of one to seven code points.
var alphabet = []string{"a", "b", "Z", "_", ".", "=", " ", " ", "é", "e\u0301", "日", "👩‍👩‍👧", "🇧🇷", "\u200b"}

// A model is a text as a plain list of characters, in which "\n" ends a line.
type model struct {
	chars          []string
	anchor, cursor int
	clipboard      []string
}

func (m *model) bounds() (from, to int) { return min(m.anchor, m.cursor), max(m.anchor, m.cursor) }

func (m *model) put(chars ...string) {
	from, to := m.bounds()
	m.chars = slices.Concat(m.chars[:from], chars, m.chars[to:])
	m.anchor, m.cursor = from+len(chars), from+len(chars)
}

func (m *model) line(at int) (start, end int) {
	for start = at; start > 0 && m.chars[start-1] != "\n"; {
		start--
	}
	for end = at; end < len(m.chars) && m.chars[end] != "\n"; {
		end++
	}
	return start, end
}

func (m *model) afterIndent(start, limit int) int {
	for start < limit && m.chars[start] == " " {
		start++
	}
	return start
}

func (m *model) move(key string, selects bool) {
	from, to := m.bounds()
	start, end := m.line(m.cursor)
	switch {
	case key == "left" && from < to && !selects:
		m.cursor = from
	case key == "right" && from < to && !selects:
		m.cursor = to
	case key == "home" && m.cursor != m.afterIndent(start, end):
		m.cursor = m.afterIndent(start, end)
	default:
		m.cursor = map[string]int{"left": max(0, m.cursor-1), "right": min(len(m.chars), m.cursor+1), "home": start, "end": end}[key]
	}
	if !selects {
		m.anchor = m.cursor
	}
}

// A typist works on an editor and on a model alike.
type typist struct {
	*testing.T
	*rand.Rand
	model
	editor *Editor
	screen canvas.Canvas
	// lineEnd and mark are the file's.
	lineEnd, mark string
	// versions are all the texts that there have been.
	versions map[string]bool
}

func (t *typist) spell(chars []string) string {
	return strings.ReplaceAll(strings.Join(chars, ""), "\n", t.lineEnd)
}

func (t *typist) someText(length int) (chars []string) {
	for range length {
		if chars = append(chars, alphabet[t.IntN(len(alphabet))]); t.IntN(8) == 0 {
			chars = append(chars, "\n")
		}
	}
	return append(chars, "\n") // A text without a line end would not say which kind it has.
}

// adopt takes over what the model does not work out. Each place still has to lie between two characters.
func (t *typist) adopt() {
	t.chars = nil
	for rest := strings.ReplaceAll(t.editor.text, t.lineEnd, "\n"); rest != ""; {
		i := slices.IndexFunc(append(alphabet, "\n"), func(char string) bool { return strings.HasPrefix(rest, char) })
		if i < 0 {
			t.Fatalf("a character is broken in %q", t.editor.text)
		}
		t.chars = append(t.chars, append(alphabet, "\n")[i])
		rest = rest[len(t.chars[len(t.chars)-1]):]
	}
	t.anchor, t.cursor = -1, -1
	for i := range len(t.chars) + 1 {
		if len(t.spell(t.chars[:i])) == t.editor.anchor {
			t.anchor = i
		}
		if len(t.spell(t.chars[:i])) == t.editor.cursor {
			t.cursor = i
		}
	}
	if t.anchor < 0 || t.cursor < 0 {
		t.Fatalf("the selection %v of %q splits a character", t.editor.selection, t.editor.text)
	}
}

func (t *typist) press(key string) {
	stroke := keymap.Stroke{Name: key}
	t.editor.Press(stroke, keymap.DefaultBindings().Action(stroke, keymap.Editor))
}

func (t *typist) oneOf(keys string) string {
	all := strings.Fields(keys)
	return all[t.IntN(len(all))]
}

var habits = []func(*typist){
	func(t *typist) {
		for range 1 + t.IntN(4) {
			char := alphabet[t.IntN(len(alphabet))]
			t.editor.Press(keymap.Stroke{Name: char, Text: char}, "")
			t.put(char)
			t.versions[t.editor.text] = true
		}
	},
	func(t *typist) {
		from, _ := t.bounds()
		start, _ := t.line(from)
		t.press("enter")
		t.put(append([]string{"\n"}, t.chars[start:t.afterIndent(start, from)]...)...)
	},
	func(t *typist) {
		key := t.oneOf("backspace delete")
		if t.press(key); t.anchor == t.cursor {
			t.move(map[string]string{"backspace": "left", "delete": "right"}[key], true)
		}
		t.put()
	},
	func(t *typist) {
		key, shift := t.oneOf("left right home end"), t.oneOf("- shift+")
		t.press(strings.TrimPrefix(shift, "-") + key)
		t.move(key, shift != "-")
	},
	func(t *typist) {
		before := t.editor.text
		t.press(t.oneOf("up down pgup pgdown shift+up shift+down ctrl+left ctrl+right ctrl+shift+left ctrl+shift+right ctrl+home ctrl+end"))
		t.editor.Scroll(t.IntN(3) - 1)
		if cell := image.Pt(t.IntN(40), t.IntN(12)); t.IntN(3) == 0 {
			t.editor.Click(cell, time.Time{}.Add(time.Second))
			t.editor.Drag(image.Pt(t.IntN(50)-5, t.IntN(20)-5))
		}
		if t.adopt(); t.editor.text != before {
			t.Fatalf("moving has changed the text to %q", t.editor.text)
		}
	},
	func(t *typist) {
		from, to := t.bounds()
		if from == to {
			return
		}
		cuts := t.IntN(2) == 0
		t.clipboard = slices.Clone(t.chars[from:to])
		if copied := t.editor.Copy(cuts); copied != t.spell(t.clipboard) {
			t.Fatalf("copied %q, want %q", copied, t.spell(t.clipboard))
		}
		if cuts {
			t.put()
		}
	},
	func(t *typist) {
		pasted := append(t.someText(t.IntN(6)), t.clipboard...)
		t.editor.Paste(strings.Join(pasted, ""))
		t.put(pasted...)
	},
	(*typist).undoAndRedo, (*typist).save, (*typist).crash,
}

func (t *typist) undoAndRedo() {
	before, count := t.editor.text, min(1+t.IntN(5), len(t.editor.done))
	for range count {
		if t.press("ctrl+z"); !t.versions[t.editor.text] {
			t.Fatalf("undo has led to a text that there never was: %q", t.editor.text)
		}
	}
	if t.IntN(2) == 0 {
		for range count {
			t.press("ctrl+y")
		}
		if t.editor.text != before {
			t.Fatalf("redo has led to %q, want %q", t.editor.text, before)
		}
	}
	t.adopt()
}

func (t *typist) wantFile(path, text string) {
	t.Helper()
	if data, err := os.ReadFile(path); string(data) != t.mark+text {
		t.Fatalf("%s holds %q, want %q (%v)", filepath.Base(path), data, t.mark+text, err)
	}
}

// save sometimes lets another program write the file first.
func (t *typist) save() {
	theirs, isChanged := t.spell(t.someText(20)), t.editor.IsChanged()
	isContested := t.IntN(3) == 0
	if isContested {
		write(t.T, t.editor.path, t.mark+theirs)
		t.versions[theirs] = true
	}
	if err := t.editor.Save(); err != nil {
		t.Fatal(err)
	}
	copyPath := filepath.Join(filepath.Dir(t.editor.path), "main.theirs-1.ts")
	switch {
	case isContested && isChanged:
		t.wantFile(copyPath, theirs)
		_ = os.Remove(copyPath)
	case isContested:
		t.adopt()
		t.wantFile(t.editor.path, theirs)
	}
	t.wantFile(t.editor.path, t.spell(t.chars))
	if left, _ := os.ReadDir(filepath.Dir(t.editor.path)); len(left) != 1 {
		t.Fatalf("the save has left %v", left)
	}
}

// crash opens a copy of the folder as it is now.
func (t *typist) crash() {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Dir(t.editor.path))); err != nil {
		t.Skip("this system cannot copy a file that is being written:", err)
	}
	t.wantFile(Open(filepath.Join(folder, "main.ts")).path, t.spell(t.chars))
}

func TestRandomTypingMatchesAPlainModel(t *testing.T) {
	for seed := range *typists {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			typist := &typist{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 0)), lineEnd: []string{"\n", "\r\n"}[seed%2], mark: []string{"", "", "\ufeff"}[seed%3]}
			typist.chars = typist.someText(30)
			first := typist.spell(typist.chars)
			typist.editor, typist.versions = openText(t, typist.mark+first), map[string]bool{first: true}
			for range 150 {
				if !slices.Contains(typist.chars, "\n") {
					break // The text no longer says which line ends it has.
				}
				habits[typist.IntN(len(habits))](typist)
				typist.compare()
			}
			for len(typist.editor.done) > 0 {
				typist.press("ctrl+z")
			}
			if typist.editor.text != first {
				t.Errorf("undoing everything gives %q, want %q", typist.editor.text, first)
			}
		})
	}
}

func (t *typist) compare() {
	want := selection{len(t.spell(t.chars[:t.anchor])), len(t.spell(t.chars[:t.cursor]))}
	if t.editor.text != t.spell(t.chars) || t.editor.selection != want {
		t.Fatalf("the editor has %q at %v, want %q at %v", t.editor.text, t.editor.selection, t.spell(t.chars), want)
	}
	t.versions[t.editor.text] = true
	t.screen = canvas.New(14+t.IntN(30), 1+t.IntN(10))
	t.editor.Draw(t.screen, theme.New(theme.Dark, 0), true)
	// A click on the cursor's cell must lead back to the cursor.
	if cell := t.screen.Cursor(); t.editor.view.follows && (cell.X < 0 || t.editor.placeAt(cell) != t.editor.cursor) {
		t.Fatalf("the cursor %d of %q is at the cell %v of\n%s", t.editor.cursor, t.editor.text, cell, t.screen)
	}
}
