package exercise

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

//go:embed course
var builtInFolder embed.FS

// A Course is a row of exercises.
type Course struct {
	// Name is that of its folder. It is empty for the built-in course.
	Name      string
	Exercises []*Exercise
}

// BuiltIn returns the course that goes with the lessons. Do not change it.
var BuiltIn = sync.OnceValue(func() *Course {
	files, _ := fs.Sub(builtInFolder, "course") // The name is a valid one.
	course, err := loadCourse(files, "course")
	if err != nil {
		panic(fmt.Errorf("a built-in exercise is broken: %w", err))
	}
	return course
})

// CourseAt reads a folder of exercises. The folder of one exercise is a course of one,
// and no folder stands for the built-in course.
func CourseAt(folder string) (*Course, error) {
	if folder == "" {
		return BuiltIn(), nil
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s. A course is a folder of exercises", folder)
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if IsExercise(folder) {
		e, err := Open(folder)
		if err != nil {
			return nil, err
		}
		return &Course{e.Name, []*Exercise{e}}, nil
	}
	course, err := loadCourse(os.DirFS(folder), folder)
	if err != nil {
		return nil, err
	}
	course.Name = filepath.Base(absolute)
	return course, nil
}

// IsExercise reports whether a folder holds an exercise.
func IsExercise(folder string) bool { return holdsExercise(os.DirFS(folder), ".") }

// holdsExercise also accepts a folder that lacks its task, so that load can say so.
func holdsExercise(files fs.FS, folder string) bool {
	entries, _ := fs.ReadDir(files, folder)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return usualName(entry.Name()) == taskFile || usualName(entry.Name()) == stubFile
	})
}

// Open reads one exercise's folder. The scripts in the folder above are given with it if it imports them.
func Open(folder string) (*Exercise, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	_, name := splitNumber(filepath.Base(absolute))
	e, err := load(os.DirFS(folder), folder, name)
	if err != nil {
		return nil, err
	}
	return e, e.addShared(os.DirFS(filepath.Dir(absolute)))
}

func loadCourse(files fs.FS, folder string) (*Course, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return isIgnored(entry.Name()) || !holdsExercise(files, entry.Name())
	})
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s holds no exercise. Each is a folder with a %s, which `new DIR --exercise` starts", folder, taskFile)
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		first, _ := splitNumber(a.Name())
		second, _ := splitNumber(b.Name())
		return cmp.Compare(first, second)
	})
	course := &Course{}
	for _, entry := range entries {
		if err := course.add(files, folder, entry.Name()); err != nil {
			return nil, err
		}
	}
	return course, nil
}

func (c *Course) add(files fs.FS, folder, entry string) error {
	own, err := fs.Sub(files, entry)
	if err != nil {
		return err
	}
	_, name := splitNumber(entry)
	e, err := load(own, filepath.Join(folder, entry), name)
	if err != nil {
		return err
	}
	if twin, err := c.Find(name); err == nil {
		return fmt.Errorf("%s and %s are both the exercise %q. Rename one", twin.folder, e.folder, name)
	}
	if e.Continues != "" {
		earlier, err := c.Find(e.Continues)
		if err != nil {
			return fmt.Errorf("%s: continues: names an exercise that comes before this one, but %w", e.path(taskFile), err)
		}
		e.continueFrom(earlier)
	}
	c.Exercises = append(c.Exercises, e)
	return e.addShared(files)
}

// continueFrom makes the exercise go on with the script of an earlier one.
func (e *Exercise) continueFrom(earlier *Exercise) {
	e.home, e.Stub = earlier.home, cmp.Or(e.Stub, earlier.Answer)
	for path, content := range earlier.Given {
		e.Given[path] = cmp.Or(e.Given[path], content)
	}
}

var siblingImport = regexp.MustCompile(`['"]\./([^'"/]+?)(?:\.[jt]s)?['"]`)

// addShared gives the learner each script of the course's own folder that the exercise imports.
func (e *Exercise) addShared(course fs.FS) error {
	unread := []string{e.Stub, e.Answer}
	for _, content := range e.Given {
		unread = append(unread, content)
	}
	for ; len(unread) > 0; unread = unread[1:] {
		for _, match := range siblingImport.FindAllStringSubmatch(unread[0], -1) {
			name := match[1] + ".ts"
			if _, own := e.Given[name]; own {
				continue
			}
			switch data, err := fs.ReadFile(course, name); {
			case err == nil:
				e.Given[name], unread = string(data), append(unread, string(data))
			case !errors.Is(err, fs.ErrNotExist):
				return err
			}
		}
	}
	if _, taken := e.Given[e.Script()]; taken {
		return fmt.Errorf("%s: the learner's script is called %s, and so is a given file. Rename that file", e.folder, e.Script())
	}
	return nil
}

var (
	numbered  = regexp.MustCompile(`^(\d{1,9})[-_. ]+([^-_. ].*)$`)
	validName = regexp.MustCompile(`^[\p{L}\d][\p{L}\d-]*$`)
)

// splitNumber parts a folder's name such as 03-fall. Without a number, it sorts first.
func splitNumber(folder string) (number int, name string) {
	parts := numbered.FindStringSubmatch(folder)
	if parts == nil {
		return 0, folder
	}
	number, _ = strconv.Atoi(parts[1])
	return number, parts[2]
}

// Names returns those of the exercises, in order.
func (c *Course) Names() (names []string) {
	for _, e := range c.Exercises {
		names = append(names, e.Name)
	}
	return names
}

// Find returns the exercise with a name, in any letter case.
func (c *Course) Find(name string) (*Exercise, error) {
	for _, e := range c.Exercises {
		if strings.EqualFold(e.Name, strings.TrimSpace(name)) {
			return e, nil
		}
	}
	return nil, fmt.Errorf("there is no exercise %q.%s", name, english.Suggest(name, c.Names()))
}
