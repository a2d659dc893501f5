package sandbox

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/editor"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A Script is the files on disk that the run on show comes from. It is zero if there are none.
type Script struct {
	// Folder is absolute. Entry is the path in it of the file to open first.
	Folder, Entry string
	// Diagnosis is the error or warning that the code should show.
	Diagnosis trace.Diagnosis
	// IsShown keeps the code on the screen while it is not being edited.
	IsShown bool
}

func (s Script) path(file string) string { return filepath.Join(s.Folder, filepath.FromSlash(file)) }

func (m *Sandbox) script() Script {
	if m.guide != nil {
		return m.guide.Script()
	}
	folder, entry := m.session.Run().ScriptOnDisk()
	return Script{Folder: folder, Entry: entry, Diagnosis: cmp.Or(trace.DiagnosisOf(m.messages.loadError), m.workspace.firstProblem)}
}

func isScript(file string) bool {
	return slices.Contains([]string{".ts", ".mts", ".js", ".mjs", ".cjs"}, strings.ToLower(path.Ext(file))) && !strings.HasSuffix(file, ".d.ts")
}

// scriptFiles returns the paths of those that the run has read, or at least of the first.
func (m *Sandbox) scriptFiles() (files []string) {
	s, read := m.script(), m.session.Run().Sim.Files
	if s.Entry == "" {
		return nil
	}
	if read != nil {
		for file, entry := range userfile.Walk(read) {
			if entry.Type()&fs.ModeDir == 0 && isScript(file) && file != s.Entry {
				files = append(files, file)
			}
		}
	}
	return append([]string{s.Entry}, files...)
}

// recoverTyping saves what a crash has kept from being saved. The watcher then loads it.
func (m *Sandbox) recoverTyping() {
	for _, file := range m.scriptFiles() {
		if news := editor.Recover(m.script().path(file)); news != "" {
			m.messages.say(panel.Notice, news)
		}
	}
}

func (m *Sandbox) askForFile() {
	m.layers.push(newPrompt(m, panel.Question{Label: "Open or create:", Choices: m.scriptFiles(), Answer: func(file string) panel.Request {
		switch file = strings.TrimSpace(file); {
		case file == "":
		case !filepath.IsLocal(file) || !isScript(file):
			m.messages.flash(panel.Failure, "Name a .ts or .js file in "+text.ShortPath(m.script().Folder))
		default:
			m.openByName(file)
		}
		return panel.Request{}
	}}))
}

// openByName takes a path from the script's folder. A bare name that is not there means a file beside the one in the editor.
func (m *Sandbox) openByName(name string) {
	file := m.script().path(name)
	if !userfile.Exists(file) && filepath.Base(name) == name {
		file = filepath.Join(filepath.Dir(m.code.editor.Path()), name)
	}
	if m.edit(file, nil) && !userfile.Exists(file) {
		m.messages.flash(panel.Notice, name+" is a new file. It is written when you save.")
	}
}
