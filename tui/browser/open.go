package browser

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// These limits hold for one zip, and for all of a visitor's work.
const (
	maxZipBytes = 256 << 20
	maxZipFiles = 20_000
)

// open takes in files, and returns the command line that shows the first one that can be shown.
func (v Visitor) open(files []string) ([]string, error) {
	var first []string
	for _, file := range files {
		args, err := v.openOne(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(file), err)
		}
		if len(first) == 0 {
			first = args
		}
	}
	return first, nil
}

func (v Visitor) openOne(file string) ([]string, error) {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".esrec":
		return []string{"replay", file}, nil
	case ".ts", ".js", ".mts", ".mjs":
		own, err := v.keep(file, filepath.Join(v.Projects(), filepath.Base(file)))
		return []string{own, "--edit"}, err
	case ".esscene":
		own, err := v.keep(file, filepath.Join(v.Projects(), filepath.Base(file)))
		return []string{own}, err
	case ".toml":
		if _, err := settings.Load(file); err != nil {
			return nil, err
		}
		v.Tell("These are your settings now.")
		_, err := v.keep(file, settings.Path())
		return menu, err
	case ".zip":
		return v.openZip(file)
	}
	return nil, errors.New("the sandbox opens a script (.ts, .js), a scene (.esscene), a recording (.esrec), settings (.toml), " +
		"or a zip with a project, a course, a hand-in or your work")
}

// keep copies a file to a place of the visitor's own.
func (v Visitor) keep(file, place string) (string, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	return place, v.put(place, content)
}

// put writes a file. One that is in the way gets another name, unless it has the same content.
func (v Visitor) put(file string, content []byte) error {
	if old, err := os.ReadFile(file); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := v.moveAside(file, filepath.Ext(file)); err != nil {
		return err
	}
	return userfile.Create(filepath.Dir(file), map[string]string{filepath.Base(file): string(content)})
}

func (v Visitor) moveAside(path, ending string) error {
	if !userfile.Exists(path) {
		return nil
	}
	aside := nameAside(path, ending)
	v.Tell(fmt.Sprintf("This is a new version of %s. The one that you had is kept as %s.", filepath.Base(path), filepath.Base(aside)))
	return os.Rename(path, aside)
}

func nameAside(path, ending string) string {
	return userfile.FreeName(strings.TrimSuffix(path, ending)+".before", ending)
}

func (v Visitor) openZip(file string) ([]string, error) {
	files, err := readZip(file)
	if err != nil {
		return nil, err
	}
	switch {
	case files[workLabel] != nil:
		return menu, v.unpackWork(files)
	case files[study.HandInLabel] != nil:
		return menu, v.unpackHandIn(files)
	}
	name, err := folderName(file)
	if err != nil {
		return nil, err
	}
	return v.addFolder(name, files)
}

func readZip(file string) (fstest.MapFS, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	files, err := userfile.Unzip(data, &userfile.Room{Bytes: maxZipBytes, Files: maxZipFiles})
	if err != nil {
		return nil, err
	}
	// Some browsers unpack a download, and it then comes back in a folder. But src is part of a project.
	if inside, top := study.WithoutTopFolder(files); top != "src" {
		return inside, nil
	}
	return files, nil
}

// copyNumber is what a browser adds to the name of a second download, as in "week3 (1).zip".
var copyNumber = regexp.MustCompile(` ?\(\d+\)$`)

func folderName(zip string) (string, error) {
	name := copyNumber.ReplaceAllString(strings.TrimSuffix(path.Base(zip), path.Ext(zip)), "")
	if name == "" || strings.HasPrefix(name, ".") || name == "/" || english.Safe(name) != name {
		return "", fmt.Errorf("%s cannot name a folder. Give the zip a name such as week3.zip", quoteBriefly(path.Base(zip)))
	}
	return name, nil
}

// addFolder takes in a project or a course. It reads a course in a temporary folder first, so that a broken one replaces nothing.
func (v Visitor) addFolder(name string, files fstest.MapFS) ([]string, error) {
	trial, err := os.MkdirTemp("", "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(trial)
	if err := userfile.Create(filepath.Join(trial, name), texts(files)); err != nil {
		return nil, err
	}
	if script.IsProject(filepath.Join(trial, name)) {
		folder := filepath.Join(v.Projects(), name)
		return []string{folder, "--edit"}, v.putFolder(folder, files)
	}
	switch _, err := study.CourseAt(filepath.Join(trial, name)); {
	case errors.Is(err, study.ErrNoSteps):
		return nil, errors.New("it holds no project and no course. If it has scripts, unpack it and open those")
	case err != nil:
		return nil, errors.New(strings.ReplaceAll(err.Error(), trial+string(filepath.Separator), ""))
	}
	folder := filepath.Join(v.courses(), name)
	return []string{"learn", folder}, v.putFolder(folder, files)
}

// sourceFile, in a folder that came from a zip, holds a checksum of what the zip had.
const sourceFile = ".source"

// putFolder writes a folder. If one is there that came from the same files, it stays, since the visitor
// may have changed it. A folder from other files is moved aside.
func (v Visitor) putFolder(folder string, files fstest.MapFS) error {
	contents := texts(files)
	delete(contents, sourceFile)
	contents[sourceFile] = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", contents)))
	if source, _ := os.ReadFile(filepath.Join(folder, sourceFile)); string(source) == contents[sourceFile] {
		return nil
	}
	if err := v.moveAside(folder, ""); err != nil {
		return err
	}
	return userfile.Create(folder, contents)
}

func texts(files fstest.MapFS) map[string]string {
	contents := map[string]string{}
	for name, file := range files {
		contents[name] = string(file.Data)
	}
	return contents
}
