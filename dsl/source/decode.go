package source

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// MaxFileSize is the largest file that is read, in bytes.
const MaxFileSize = 4 << 20

// Decode turns a file as an editor saved it into UTF-8 with no byte order mark and "\n" line endings.
// It reads UTF-8, UTF-16, UTF-32 and Windows-1252, and names the cause when the file is not plain text.
func Decode(data []byte) (string, error) {
	if len(data) > MaxFileSize {
		return "", errors.New("this file is larger than the limit of 4 MB; split it into several")
	}
	if kind := documentKind(data); kind != "" {
		return "", fmt.Errorf("this is %s, not plain text; save it as plain text (UTF-8)", kind)
	}
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return "", errors.New("this file is damaged; save it again as plain text (UTF-8)")
		}
	}
	text := strings.TrimRight(repairLegacyBytes(data), "\x00\x1a")
	if strings.Contains(text, "\x00") {
		return "", errors.New("this file holds binary data, not plain text; save it as plain text (UTF-8)")
	}
	text = strings.TrimLeft(text, "\ufeff")
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, nil
}

func documentKind(data []byte) string {
	for _, known := range []struct{ magic, kind string }{
		{"PK\x03\x04", "a word processor or spreadsheet document, or a zip archive"},
		{"\xd0\xcf\x11\xe0", "a Word or Excel document"},
		{"{\\rtf", "a rich text (RTF) document"},
		{"%PDF-", "a PDF document"},
		{"\x1f\x8b", "a compressed (gzip) file"},
		{"\x89PNG", "a picture"},
		{"\xff\xd8\xff", "a picture"},
		{"GIF87a", "a picture"},
		{"GIF89a", "a picture"},
		{"II*\x00", "a picture"},
		{"MM\x00*", "a picture"},
		{"RIFF", "a picture, a sound or a video"},
		{"<!DOCTYPE html", "a web page"},
		{"<!doctype html", "a web page"},
	} {
		if bytes.HasPrefix(data, []byte(known.magic)) {
			return known.kind
		}
	}
	return ""
}

// wideEncoding goes by the byte order mark, or else by where the zero bytes of Latin letters fall.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	zeros := func(a, b, c, d bool) bool {
		return len(data) >= 4 && (data[0] == 0) == a && (data[1] == 0) == b && (data[2] == 0) == c && (data[3] == 0) == d
	}
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), zeros(false, true, false, true):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), zeros(true, false, true, false):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// repairLegacyBytes reads each byte that is not UTF-8 as Windows-1252, which also mends a file pasted together from both.
func repairLegacyBytes(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
