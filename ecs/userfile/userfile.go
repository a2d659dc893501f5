// Package userfile serves the sandbox, and can change in any release. It is the one way in
// which the sandbox reads a user's text and writes a user's files.
//
// A file is replaced whole or not at all, so a crash or a full disk leaves the old
// one as it was. Three files are never replaced: one that holds another [Kind] of
// content, one that is read-only, and one that a program is writing through this
// package. Every error names the file and the remedy.
package userfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const temporaryName = ".ecs-sandbox-*.tmp"

// Write creates or replaces a file.
func Write(path string, kind Kind, data []byte) error {
	file, err := Start(path, kind, data)
	if err != nil {
		return err
	}
	return file.Close()
}

// Check reports why [Write] would refuse a path, and changes nothing. It lets a
// command fail before its work instead of after it.
func Check(path string, kind Kind) error {
	if err := checkPlace(path); err != nil {
		return cannotWrite(path, err)
	}
	old, err := openLocked(path, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, cmp.Or(kind.check(old), closeLocked(old)))
}

// A File grows as a run goes on. No other writer can have it until it is closed.
type File struct {
	// name is the path as the user gave it, and target is where its links lead.
	name, target string
	locked       *os.File
}

// Start is like [Write], but keeps the file for more.
func Start(path string, kind Kind, data []byte) (*File, error) {
	return start(path, kind, bytes.NewReader(data))
}

func start(path string, kind Kind, data io.Reader) (*File, error) {
	old, isNew, err := claim(path)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	f := &File{name: path, locked: old}
	f.target, err = FollowLinks(path)
	if err = cmp.Or(err, kind.check(old)); err == nil {
		err = f.replace(data)
	}
	if err != nil {
		_ = f.Close() // the first error says more
		if isNew {
			os.Remove(f.target)
		}
		return nil, cannotWrite(path, err)
	}
	return f, nil
}

// Append adds to the end of the file. The data outlives the process, however that ends.
func (f *File) Append(data []byte) error {
	_, err := f.locked.Write(data)
	return cannotWrite(f.name, err)
}

// Close lets others write the file.
func (f *File) Close() error { return cannotWrite(f.name, closeLocked(f.locked)) }

// replace writes a temporary file beside the target, and renames it.
func (f *File) replace(data io.Reader) error {
	old, err := f.locked.Stat()
	if err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(f.target), temporaryName)
	if err != nil {
		return err
	}
	_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no permissions
	_, err = io.Copy(temporary, data)
	if err = cmp.Or(err, temporary.Sync()); err == nil {
		err = f.swapIn(temporary)
	}
	if err != nil {
		temporary.Close()
		os.Remove(temporary.Name())
	}
	return err
}

// cannotWrite puts the user's path before an error, in place of any temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	} else if inRename, ok := errors.AsType[*os.LinkError](err); ok {
		err = inRename.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
