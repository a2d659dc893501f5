package userfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

const (
	// A zip that holds a file begins with fileSignature, and has that file's name at firstNameAt.
	fileSignature = "PK\x03\x04"
	firstNameAt   = 30
	encryptedFlag = 1
)

// IsZip reports whether a file begins like a zip.
func IsZip(head []byte) bool { return bytes.HasPrefix(head, []byte(fileSignature)) }

// ZipKind returns the kind of the zips whose first file has a certain name. Each writer
// has its own, so that it replaces no other zip. [Zip] sorts the files by name.
func ZipKind(name, firstFile string) Kind {
	return Kind{name, func(head []byte) bool {
		return IsZip(head) && bytes.HasPrefix(head[min(len(head), firstNameAt):], []byte(firstFile))
	}}
}

// Zip packs files in the order of their names, and keeps their times to the second.
func Zip(files fstest.MapFS) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: files[name].ModTime})
		if err == nil {
			_, err = entry.Write(files[name].Data)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot pack %s: %w", english.Safe(name), err)
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

// Unzip unpacks what [ListZip] lists into memory. The caller adds the zip's name to an error.
func Unzip(data []byte, room *Room) (fstest.MapFS, error) {
	listing, err := ListZip(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return listing.Read(room)
}

// ListZip lists the files of a zip, and unpacks nothing. It passes over folders, links and what a Mac adds.
func ListZip(data io.ReaderAt, size int64) (Listing, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // Paths are judged below.
		return nil, errors.New("this is not a zip, or it is cut off. Make or download the zip again")
	}
	listing := Listing{}
	for _, file := range archive.File {
		written := decodeName(file.Name)
		name := path.Clean(written)
		_, isTaken := listing[name]
		switch {
		case strings.HasSuffix(written, "/") || !IsFile(file.Mode()) || isAddedByMac(name):
			continue
		case !fs.ValidPath(name) || name == "." || strings.HasPrefix(name[1:], ":/"):
			return nil, fmt.Errorf("the path %s leads out of the zip. Make the zip again, from inside the folder", english.Safe(written))
		case file.Flags&encryptedFlag != 0:
			return nil, fmt.Errorf("%s has a password. Make the zip again without one", english.Safe(name))
		case isTaken:
			return nil, fmt.Errorf("two files are called %s. Make the zip again with one of them", english.Safe(name))
		}
		listing[name] = Listed{Size: file.UncompressedSize64, ModTime: file.Modified, Open: file.Open}
	}
	return listing, nil
}

// decodeName gives a name one spelling, whichever system wrote it. A Mac writes UTF-8
// without saying so, and puts an accent after its letter.
func decodeName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // Every byte has a meaning there.
	}
	return norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
}

func isAddedByMac(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == "__MACOSX" || part == ".DS_Store" || strings.HasPrefix(part, "._")
	})
}
