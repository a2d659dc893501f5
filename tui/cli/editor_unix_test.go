//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

const (
	ctrlC, ctrlS, ctrlV, ctrlA = "\x03", "\x13", "\x16", "\x01"
	escapeKey, leftKey         = "\x1b[27u", "\x1b[D"
)

// editScript opens a script in the sandbox's editor.
func editScript(t *testing.T, code string) (s *ptytest.Session, path string) {
	path = filepath.Join(t.TempDir(), "game.ts")
	write(t, path, code)
	s = ptytest.Start(t, ptytest.Options{}, "ecs-sandbox", path, "--edit")
	s.WaitFor("save and leave")
	return s, path
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got := read(t, path); got != want {
		t.Errorf("%s holds %q, want %q", filepath.Base(path), got, want)
	}
}

func TestAPasteAndWideCharactersArriveAsTheyAre(t *testing.T) {
	t.Parallel()
	s, path := editScript(t, "\ufeff// top\r\n")
	s.Send(endKey, "\r", ptytest.Paste("if (true) {\r\tconsole.log('q日本語', 1);\r}"), "\r// 日本語🙂", leftKey, leftKey, "\x7f", "qp:?")
	s.WaitFor("// 日qp:?語🙂", "not saved")
	s.Send(ctrlS)
	s.WaitFor("Reloaded", "q日本語 1")
	wantFile(t, path, "\ufeff// top\r\nif (true) {\r\n\tconsole.log('q日本語', 1);\r\n}\r\n// 日qp:?語🙂\r\n")
	s.Send(escapeKey)
	quit(t, s)
}

func TestCtrlCCopiesInTheEditor(t *testing.T) {
	t.Parallel()
	s, path := editScript(t, "1;")
	s.Send(ctrlA, ctrlC, endKey, ctrlV, escapeKey)
	s.WaitFor("Reloaded")
	quit(t, s)
	wantFile(t, path, "1;1;")
	if !strings.Contains(s.Output(), "\x1b]52;c;MTs=") {
		t.Error("the terminal's clipboard has not been set")
	}
}

func TestNoTypingIsLostHoweverTheSandboxEnds(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGKILL} {
		s, path := editScript(t, "\n")
		s.Send("console.log('日本' + 42)")
		s.WaitFor("42)")
		if err := syscall.Kill(childOf(t, s.Pid()), signal); err != nil {
			t.Fatal(err)
		}
		s.Wait()
		if signal == syscall.SIGKILL {
			wantFile(t, path, "\n")
			s = ptytest.Start(t, ptytest.Options{}, "ecs-sandbox", path)
			s.WaitFor("日本42")
			quit(t, s)
		}
		wantFile(t, path, "console.log('日本' + 42)\n")
		if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
			t.Errorf("%v has left %v", signal, left)
		}
	}
}

func TestAFileThatChangesUnderTheEditor(t *testing.T) {
	t.Parallel()
	s, path := editScript(t, "// first\n")
	write(t, path, "// second\n")
	s.WaitFor("// second")
	s.Send(endKey, " and mine")
	s.WaitFor("and mine")
	write(t, path, "console.log('third')\n")
	s.WaitFor("third", "// second and mine")
	s.Send(escapeKey)
	s.WaitFor("game.theirs-1.ts")
	quit(t, s)
	wantFile(t, path, "// second and mine\n")
	wantFile(t, filepath.Join(filepath.Dir(path), "game.theirs-1.ts"), "console.log('third')\n")
}

func TestAScriptThatDoesNotLoadCanBeFixedInTheSandbox(t *testing.T) {
	t.Parallel()
	s, path := editScript(t, "\n\nconsole.log(True);\n")
	s.WaitFor("^ TypeScript has no True")
	s.Send("\x1b[3~t", ctrlS)
	s.WaitFor("Reloaded", "log(true)")
	s.Send("x", escapeKey)
	s.WaitFor("This save does not load", "txrue")
	quit(t, s)

	s = ptytest.Start(t, ptytest.Options{}, "ecs-sandbox", path)
	s.WaitFor("To fix it in the sandbox")
}
