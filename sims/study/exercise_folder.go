package study

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

var validName = regexp.MustCompile(`^[\p{L}\d][\p{L}\d-]*$`)

// IsExercise reports whether a folder holds an exercise.
func IsExercise(folder string) bool { return holdsExercise(os.DirFS(folder), ".") }

// holdsExercise also accepts a folder that lacks its task, so that load can say so.
func holdsExercise(files fs.FS, folder string) bool {
	entries, _ := fs.ReadDir(files, folder)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return usualName(entry.Name()) == taskFile || usualName(entry.Name()) == stubFile
	})
}

// OpenExercise reads one exercise's folder. The scripts in the folder above are given with it if it imports them,
// and the exercise that it continues is looked for there too.
func OpenExercise(folder string) (*Exercise, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	_, name := format.SplitNumber(filepath.Base(absolute))
	e, err := load(os.DirFS(folder), folder, name)
	if err != nil {
		return nil, err
	}
	if before := folderBefore(absolute, e.Continues); before != "" {
		earlier, err := OpenExercise(before)
		if err != nil {
			return nil, err
		}
		e.continueFrom(earlier)
	}
	return e, e.addShared(os.DirFS(filepath.Dir(absolute)))
}

// folderBefore returns the folder of the named exercise, if it lies beside another and comes before it, or else "".
func folderBefore(other, name string) string {
	course := os.DirFS(filepath.Dir(other))
	entries, _ := inOrder(course, ".") // An exercise can be opened without its course.
	for _, entry := range entries {
		if entry == filepath.Base(other) {
			break
		}
		if _, own := format.SplitNumber(entry); strings.EqualFold(own, name) && holdsExercise(course, entry) {
			return filepath.Join(filepath.Dir(other), entry)
		}
	}
	return ""
}

// load reads the exercise in a folder.
func load(files fs.FS, folder, name string) (*Exercise, error) {
	texts, err := readAll(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	e := &Exercise{Name: name, home: name, folder: folder, Wrong: map[string]string{}, Given: map[string]string{}}
	for _, required := range []string{taskFile, testsFile, answerFile} {
		if _, ok := texts[required]; !ok {
			return nil, e.lacks(required)
		}
	}
	if e.Task, err = format.ReadTask(e.path(taskFile), strings.NewReader(texts[taskFile])); err != nil {
		return nil, err
	}
	if e.Tests, err = estest.Read(e.path(testsFile), strings.NewReader(texts[testsFile])); err != nil {
		return nil, err
	}
	if _, ok := texts[stubFile]; !ok && e.Continues == "" {
		return nil, e.lacks(stubFile)
	}
	if e.Project != "" && !validName.MatchString(e.Project) {
		return nil, fmt.Errorf("%s: project: names a folder, so it can have only letters, digits and hyphens", e.path(taskFile))
	}
	e.Stub, e.Answer, e.OwnTests = texts[stubFile], texts[answerFile], len(e.Tests.Tests)
	for path, content := range texts {
		switch wrong, _ := filepath.Match(wrongFiles, path); {
		case wrong:
			e.Wrong[path] = content
		case path != taskFile && path != testsFile && path != stubFile && path != answerFile && !isEditorFile(path):
			e.Given[path] = content
		}
	}
	return e, e.Tests.CheckRecordings()
}

func (e *Exercise) lacks(file string) error {
	return fmt.Errorf("%s is missing. An exercise is a folder with %s, %s, %s and %s", e.path(file), taskFile, stubFile, testsFile, answerFile)
}

// maxBytes bounds the files of one exercise, which are held in memory.
const maxBytes = 16 << 20

// readAll returns the content of every file by its path, apart from hidden ones and editors' backups.
func readAll(files fs.FS) (map[string]string, error) {
	texts, size := map[string]string{}, int64(0)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if isIgnored(entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if isIgnored(entry.Name()) || !userfile.IsFile(entry.Type()) {
			return nil
		}
		info, err := fs.Stat(files, path)
		if err != nil || info.IsDir() { // A junction of Windows is listed like a file.
			return err
		}
		size += info.Size()
		if size > maxBytes {
			return fmt.Errorf("an exercise can be at most %d MiB. Move out what the learner does not need", maxBytes>>20)
		}
		data, err := fs.ReadFile(files, path)
		texts[usualName(path)] = string(data)
		return err
	})
	return texts, err
}

// usualName puts the name of one of the format's own files in small letters, so that
// Answer.ts is never handed to the learner as a given file.
func usualName(path string) string {
	lower := strings.ToLower(path)
	wrong, _ := filepath.Match(wrongFiles, lower)
	if wrong || lower == taskFile || lower == testsFile || lower == stubFile || lower == answerFile {
		return lower
	}
	return path
}

func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "node_modules"
}

// continueFrom makes the exercise go on with the script of an earlier one, which still has to pass that one's tests.
func (e *Exercise) continueFrom(earlier *Exercise) {
	e.Continues = earlier.Name // The task may have it in another letter case.
	e.Earlier = append(slices.Clone(earlier.Earlier), earlier.Name)
	e.home, e.Stub = earlier.home, cmp.Or(e.Stub, earlier.Answer)
	e.Tests.Append(earlier.Tests)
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
