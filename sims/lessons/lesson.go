package lessons

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/course"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// Extension ends the name of a lesson's file.
const Extension = ".lesson"

// A Lesson is a row of pages.
type Lesson struct {
	*format.Lesson
	// Name is that of its file, without the extension and the number that puts it in order.
	Name string
	// Path is the file's absolute path. It is empty for a built-in lesson.
	Path string
}

// BuiltIn returns the lessons of the built-in course, in order. Do not change them.
var BuiltIn = sync.OnceValue(func() (all []*Lesson) {
	files, _ := fs.Glob(course.Files, "*"+Extension) // The pattern is a valid one.
	for _, file := range files {
		data, _ := course.Files.ReadFile(file) // It has just been listed.
		lesson, err := read(file, "", bytes.NewReader(data))
		if err != nil {
			panic(fmt.Errorf("a built-in lesson is broken: %w", err))
		}
		all = append(all, lesson)
	}
	return all
})

// Open reads a lesson file. [Lesson.Check] finds the mistakes that only its scripts can show.
func Open(path string) (*Lesson, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s", path)
	case err != nil:
		return nil, err
	case !userfile.IsFile(info.Mode()):
		return nil, fmt.Errorf("%s is not a file. Name a %s file", path, Extension)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return read(path, absolute, file)
}

func read(file, absolute string, source io.Reader) (*Lesson, error) {
	content, err := format.Read(file, source)
	if err != nil {
		return nil, err
	}
	_, name := format.SplitNumber(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
	return &Lesson{content, name, absolute}, nil
}

// ProgressName is what the progress file calls the lesson.
func (l *Lesson) ProgressName() string { return cmp.Or(l.Path, l.Name) }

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
	case l.Path == "":
		folder, _ := fs.Sub(course.Files, path.Dir(entry)) // A local path is a valid one.
		project, err = script.OpenFS(folder, path.Base(entry), options)
	default:
		project, err = script.Open(filepath.Join(filepath.Dir(l.File), entry), options)
	}
	switch {
	case err != nil && l.hasFile(entry):
		return nil, &CodeError{err}
	case err != nil:
		return nil, l.at(name.Line, err)
	}
	project.Sim.Name = l.Name
	return project, nil
}

// hasFile reports whether a path leads to something in the lesson's folder on disk.
func (l *Lesson) hasFile(entry string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(l.File), entry))
	return l.Path != "" && filepath.IsLocal(entry) && err == nil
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
	return &userfile.Mistake{File: l.File, Line: line, Err: err}
}
