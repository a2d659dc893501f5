package lessons

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/internal/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const extension = ".lesson"

// A Lesson is a row of pages.
type Lesson struct {
	// Name is what the command line and the progress file call it: a word for a
	// built-in lesson, and the absolute path for any other.
	Name         string
	Title, About string
	Pages        []Page

	file    string
	builtIn fs.FS // holds the scripts, unless they lie on disk
}

// A Page is one screen of a lesson. It has answers, or goals, or neither.
// docs/lessons.md says what each part means.
//
//	struct {
//		Heading string
//		Text    []Prose
//		Panels  []string
//		Fresh   bool // it begins with a new run
//		Setup   struct{ Durations []time.Duration; Lines []Field; Script, Select Field }
//		Sources []Field
//		ErrorOf Field
//		Answers []struct{ Text, Why Prose; Right bool }
//		Goals, Traps []struct{ Text Prose; When []Field; Frames int }
//		Hints   []Prose
//		Then    Prose
//	}
//
// A Field has a Value, and the Line of the file that it stands in.
type Page = format.Page

// Prose is one paragraph: a list of spans, each with a Style and a Text.
type Prose = format.Prose

// The styles of a span. The text of a Key is an action, to be shown as the key that
// the user has for it. A Listing is lines of code, and a paragraph of its own.
const (
	Plain   = format.Plain
	Strong  = format.Strong
	Code    = format.Code
	Key     = format.Key
	Listing = format.Listing
)

// Open reads a lesson file. [Lesson.Check] finds the mistakes that only its scripts can show.
func Open(path string) (*Lesson, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file. Name a %s file", path, extension)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := format.Read(path, file)
	if err != nil {
		return nil, err
	}
	name, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return &Lesson{Name: name, Title: content.Title, About: content.About, Pages: content.Pages, file: path}, nil
}

// Project compiles the script that a page runs, and names its sim after the lesson.
func (l *Lesson) Project(page int, options script.Options) (*script.Project, error) {
	return l.compile(l.Pages[page].Setup.Script, options)
}

func (l *Lesson) compile(name format.Field, options script.Options) (*script.Project, error) {
	entry := path.Clean(strings.ReplaceAll(name.Value, `\`, "/"))
	var project *script.Project
	var err error
	switch {
	case !filepath.IsLocal(entry):
		err = fmt.Errorf("%s is outside the lesson's folder. Put the script beside the lesson", name.Value)
	case l.builtIn != nil:
		project, err = script.OpenFS(l.builtIn, entry, options)
	default:
		project, err = script.Open(filepath.Join(filepath.Dir(l.file), entry), options)
	}
	switch {
	case err != nil && l.hasFile(entry):
		return nil, &CodeError{err}
	case err != nil:
		return nil, l.at(name.Line, err)
	}
	project.Sim.Name = strings.TrimSuffix(filepath.Base(l.file), extension)
	return project, nil
}

// hasFile reports whether a path leads to something in the lesson's folder on disk.
func (l *Lesson) hasFile(entry string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(l.file), entry))
	return l.builtIn == nil && filepath.IsLocal(entry) && err == nil
}

// Selection returns what a page opens in the Inspector when it begins, or the zero path.
func (l *Lesson) Selection(page int, world *inspect.World) (inspect.Path, error) {
	given := l.Pages[page].Setup.Select
	selection, err := given.Path(world)
	if err != nil {
		return inspect.Path{}, l.at(given.Line, err)
	}
	return selection, nil
}

// at places an error in a line of the lesson's file.
func (l *Lesson) at(line int, err error) error {
	return &format.Error{File: l.file, Line: line, Err: err}
}
