// Package folder reads the files of a project, once: a run must go on in the same
// way whatever happens to them afterwards.
package folder

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a project.
const (
	mostScriptBytes = 1 << 20
	mostDataBytes   = 128 << 20
	mostTotalBytes  = 256 << 20
	// MostEntries is the number of files and folders that a search looks at.
	MostEntries = 20_000
)

// A Copy holds the files that have been read from a folder, as UTF-8 with plain line ends.
type Copy struct {
	source fs.FS
	mutex  sync.Mutex
	files  fstest.MapFS
	bytes  int
}

// New returns a copy with nothing in it yet.
func New(source fs.FS) *Copy { return &Copy{source: source, files: fstest.MapFS{}} }

// Exists reports whether the folder has such a file.
func (c *Copy) Exists(name string) bool {
	info, err := fs.Stat(c.source, name)
	return err == nil && info.Mode().IsRegular()
}

// Text returns a file's content, as it was the first time that anyone asked.
func (c *Copy) Text(name string) (string, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if file := c.files[name]; file != nil {
		return string(file.Data), nil
	}
	text, err := c.read(name)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	c.files[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o444}
	c.bytes += len(text)
	return text, nil
}

func (c *Copy) read(name string) (string, error) {
	limit := mostScriptBytes
	if IsData(name) {
		limit = mostDataBytes
	}
	// Asking first keeps a pipe from being opened, which would wait for ever.
	switch info, err := fs.Stat(c.source, name); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a file")
	case info.Size() > int64(limit):
		return "", fmt.Errorf("it is larger than %d MiB, which is the limit. Split it up", limit>>20)
	case c.bytes+int(info.Size()) > mostTotalBytes:
		return "", fmt.Errorf("the project's files would take more than %d MiB, which is the limit", mostTotalBytes>>20)
	}
	file, err := c.source.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

// AddPrefabs reads every prefab, since a script may ask for any of them later.
func (c *Copy) AddPrefabs() error {
	return Walk(c.source, func(name string, entry fs.DirEntry) (err error) {
		if !entry.IsDir() && HasExtension(name, PrefabExtension) && c.Exists(name) {
			_, err = c.Text(name)
		}
		return err
	})
}

// Walk visits a folder's entries, but for hidden ones and installed packages.
func Walk(files fs.FS, visit func(name string, entry fs.DirEntry) error) error {
	seen := 0
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case seen > MostEntries:
			return fmt.Errorf("its folder holds more than %d files, which is the limit. Give the sim a folder of its own", MostEntries)
		case err != nil: // what cannot be listed cannot be part of the project
			return nil
		case name == "." || !Ignored(name):
			return visit(name, entry)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

// Ignored reports whether a file or folder is one that tools keep for themselves.
func Ignored(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, ".") || base == "node_modules"
}

// Files returns what has been read. Nothing more may be read afterwards.
func (c *Copy) Files() fs.FS {
	c.source = fstest.MapFS{}
	return c.files
}

// Digest sums up what has been read.
func (c *Copy) Digest() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		data := c.files[name].Data
		fmt.Fprintf(sum, "%q %d\n%s", name, len(data), data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// The extensions of the files that describe entities.
const (
	SceneExtension  = ".esscene"
	PrefabExtension = ".esprefab"
)

// IsData reports whether a file is a scene or a prefab.
func IsData(name string) bool {
	return HasExtension(name, SceneExtension) || HasExtension(name, PrefabExtension)
}

// HasExtension compares in any letter case.
func HasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }
