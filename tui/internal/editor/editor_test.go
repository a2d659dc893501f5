package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func openText(t *testing.T, content string) *Editor {
	path := filepath.Join(t.TempDir(), "main.ts")
	write(t, path, content)
	e := Open(path)
	t.Cleanup(func() { _ = e.dropDraft() })
	return e
}

// press takes the names of keys, and text to type after an apostrophe, with _ for a space.
func press(e *Editor, keys string) {
	for key := range strings.FieldsSeq(keys) {
		typed, isText := strings.CutPrefix(key, "'")
		if !isText {
			stroke := keymap.Stroke{Name: key}
			e.Press(stroke, keymap.DefaultBindings().Action(stroke, keymap.Editor))
			continue
		}
		for _, char := range strings.ReplaceAll(typed, "_", " ") {
			e.Press(keymap.Stroke{Name: string(char), Text: string(char)}, "")
		}
	}
}

func picture(e *Editor, width, height int) string {
	c := canvas.New(width, height)
	e.Draw(c, theme.New(theme.Dark, 0), true)
	return c.String()
}

// In these texts ‸ is the cursor.
func TestKeys(t *testing.T) {
	const imports = "import { Mut, Query } from 'esengine';\n"
	for _, c := range []struct{ before, keys, after string }{
		{"  if (a) {‸", "enter 'b enter '}", "  if (a) {\n    b\n  }‸"},
		{"f(\n\tg({‸}))", "enter", "f(\n\tg({\n\t\t‸\n\t}))"},
		{"a‸\r\nb\nc\r\n", "enter", "a\r\n‸\r\nb\nc\r\n"},
		{"‸a\n\nb\nc", "shift+down shift+down shift+down tab", "    a\n\n    b\n‸c"},
		{"    a\n      b‸", "shift+tab", "    a\n  b‸"},
		{"one two.three‸", "ctrl+w ctrl+left 'x", "one twox‸."},
		{"‸one  two", "ctrl+right ctrl+delete", "one‸"},
		{"‸", "'one_two ctrl+z", "one ‸"},
		{"long li‸ne\n\n日本語日本語", "down down", "long line\n\n日本語‸日本語"},
		{"a‸b", "ctrl+a 'x ctrl+z ctrl+y", "x‸"},
		{imports + "Que‸", "tab", imports + "Query‸"},
		{imports + "addSt‸", "tab", "import { Mut, Query, addStartupSystem } from 'esengine';\naddStartupSystem‸"},
		{imports + "addSt‸", "tab ctrl+z", imports + "addSt‸"},
		{"a;\r\nResM‸", "tab", "import { ResMut } from 'esengine';\r\na;\r\nResMut‸"},
		{"const ant = 1, anna = 2; an‸", "tab down enter", "const ant = 1, anna = 2; ant‸"},
		{"const ant = 1, anna = 2; an‸", "tab 'n tab", "const ant = 1, anna = 2; anna‸"},
		{"const ant = 1, anna = 2; an‸", "tab esc enter", "const ant = 1, anna = 2; an\n‸"},
	} {
		e := openText(t, strings.Replace(c.before, "‸", "", 1))
		e.goTo(strings.Index(c.before, "‸"))
		press(e, c.keys)
		if got := e.text[:e.cursor] + "‸" + e.text[e.cursor:]; got != c.after {
			t.Errorf("%q after %s is %q, want %q", c.before, c.keys, got, c.after)
		}
	}
}

func TestFindGoesRoundInAnyLetterCase(t *testing.T) {
	e := openText(t, "İx a.b A.B axb")
	for _, want := range []int{4, 8, 4} {
		if !e.Find("a.b") || e.selection != (selection{want, want + 3}) {
			t.Errorf("found %v, want %d", e.selection, want)
		}
	}
	if e.Find("c") {
		t.Error("found what is not there")
	}
}

func TestAMarkStaysWithItsPlace(t *testing.T) {
	e := openText(t, "let a;\nif (日 and b) {}\n")
	e.Mark(trace.Diagnosis{Source: trace.Source{Line: 2, Column: 7}, Text: "Write && \x1b[2J", IsError: true})
	press(e, "ctrl+home enter")
	const want = " 1\n 2  let a;\n 3✗ if (日 and b) {}\n           ^ Write && \\x1b[2J\n"
	if got := picture(e, 40, 4); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if press(e, "down home 'x"); !strings.Contains(picture(e, 60, 4), "\n            ^ at the last save: Write") {
		t.Errorf("after an edit of its line:\n%s", picture(e, 60, 4))
	}
	if press(e, "ctrl+l"); !strings.HasPrefix(e.text[e.cursor:], "and") {
		t.Errorf("the cursor is before %q", e.text[e.cursor:])
	}
}

func TestASaveKeepsTheEncodingAndTheMode(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	before, _ := utf16.String("é\r\n")
	after, _ := utf16.String("🙂é\r\n")
	e := openText(t, before)
	if press(e, "'🙂"); e.Save() != nil || read(t, e.path) != after {
		t.Errorf("the file holds %q", read(t, e.path))
	}
	if info, _ := os.Stat(e.path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestWhatCannotBeEditedIsRefusedAndLeftAlone(t *testing.T) {
	for content, want := range map[string]string{"caf\xe9": "UTF-8", strings.Repeat("a", maxSize+1): "256 KiB"} {
		e := openText(t, content)
		if err := e.Refusal(); err == nil || !strings.Contains(err.Error(), want) || e.Close() != nil || read(t, e.path) != content {
			t.Errorf("%.10q: %v", content, err)
		}
	}
	e := openText(t, "a")
	if e.Paste(strings.Repeat("b", maxSize)); e.text != "a" || !strings.Contains(e.TakeNews(), "too long") {
		t.Errorf("a paste past the limit has left %d bytes", len(e.text))
	}
}

func TestTypingThatCannotBeSavedComesBack(t *testing.T) {
	e := openText(t, "a")
	press(e, "'b")
	_ = os.Chmod(e.path, 0o400)
	if err := e.Close(); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Fatal(err)
	}
	e.draft = nil
	if news := Recover(e.path); !strings.Contains(news, "stays in") {
		t.Error(news)
	}
	_ = os.Chmod(e.path, 0o600)
	if again := Open(e.path); again.text != "ba" || !strings.Contains(again.TakeNews(), "is back") {
		t.Errorf("it opens with %q", again.text)
	}
}

func TestTheDraftOfAnotherWindowIsLeftToIt(t *testing.T) {
	first := openText(t, "a")
	press(first, "'1")
	second := Open(first.path)
	press(second, "'2")
	if first.Close() != nil || second.Close() != nil {
		t.Fatal("cannot save")
	}
	if ours, theirs := read(t, first.path), read(t, strings.TrimSuffix(first.path, "ts")+"theirs-1.ts"); ours != "2a" || theirs != "1a" {
		t.Errorf("the files hold %q and %q", ours, theirs)
	}
}

func TestDrafts(t *testing.T) {
	const saved = "let a = 1;\r\n"
	v1 := read(t, "testdata/v1.draft")
	for _, c := range []struct{ draft, onDisk, text, news string }{
		{v1, saved, "// é\r\nlet a = \"日本\";\r\n", "is back"},
		{v1, "theirs", "// é\r\nlet a = \"日本\";\r\n", "Its version is in main.theirs-1.ts"},
		{strings.Replace(v1, `"draft":1`, `"draft":2`, 1), saved, saved, "a newer ecs-sandbox"},
		{strings.Replace(v1, `"at":8`, `"at":80`, 1), saved, saved, "line 2 is damaged"},
		{"nonsense", saved, saved, "first line is damaged"},
	} {
		folder := t.TempDir()
		draft := filepath.Join(folder, ".main.ts.abc.draft")
		write(t, draft, c.draft)
		write(t, filepath.Join(folder, "main.ts"), c.onDisk)
		e := Open(filepath.Join(folder, "main.ts"))
		_, err := os.Stat(draft)
		if news := e.TakeNews(); e.text != c.text || !strings.Contains(news, c.news) || (err == nil) != (c.text == saved) {
			t.Errorf("%q gives %q and %q; the draft: %v", c.draft, e.text, news, err)
		}
	}
}

func FuzzDraft(f *testing.F) {
	f.Add([]byte("{\"draft\":1,\"saved\":\"let é = 1;\\n\"}\n{\"at\":4,\"remove\":2,\"insert\":\"x\"}\n{\"at\":0,\"rem"))
	f.Add([]byte("{\"draft\":1,\"saved\":\"é\"}\n{\"at\":1,\"insert\":\"x\"}\n"))
	f.Add([]byte("{\"draft\":2}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		// What it returns goes into the user's script, which must stay readable.
		if _, typed, err := readDraft(data); err == nil && !utf8.ValidString(typed) {
			t.Errorf("it reads as %q", typed)
		}
	})
}

func TestTypingOutlivesTheScriptsFolder(t *testing.T) {
	folder, rescues := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", rescues)
	e := Open(filepath.Join(folder, "main.ts"))
	e.Paste("// precious")
	if err := os.RemoveAll(folder); err != nil {
		t.Skip("this system does not delete an open file: ", err)
	}
	_, rescue, _ := strings.Cut(fmt.Sprint(e.Close()), "Your text is in ")
	if text, err := os.ReadFile(rescue); string(text) != "// precious" {
		t.Errorf("the copy %q holds %q, %v", rescue, text, err)
	}
}
