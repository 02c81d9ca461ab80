// Reading by lines, and saving: whatever the target is and whatever goes wrong, the previous file survives.
#include "lib/base/error.h"
#include "lib/base/format.h"
#include "lib/text/files.h"
#include "tests/support/suite.h"

#include <climits>
#include <csignal>
#include <fcntl.h>
#include <glob.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace nodal;

namespace {

void save(const std::string &path, const std::string &text) {
  OutputFile file(path.c_str());
  std::fputs(text.c_str(), file.get());
  file.commit();
}

std::string read_some(int descriptor) {
  char text[100];
  const ssize_t length = read(descriptor, text, sizeof text);
  ck_assert_int_ge(length, 0);
  return {text, static_cast<size_t>(length)};
}

std::string contents(const std::string &path) { return read_some(fileno(open_input(path.c_str()).get())); }

struct stat status_of(const char *path) {
  struct stat status;
  ck_assert_int_eq(lstat(path, &status), 0);
  return status;
}

size_t files_here() {
  glob_t found;
  glob("*", GLOB_PERIOD, nullptr, &found);
  const size_t count = found.gl_pathc - 2; // . and ..
  globfree(&found);
  return count;
}

template <class Action> void expect_failure(const char *message, const Action &action) {
  try {
    action();
  } catch (const Error &error) {
    ck_assert_str_eq(error.what(), message);
    return;
  }
  ck_abort_msg("no failure, where '%s' was due", message);
}

START_TEST(lines_end_in_any_convention_and_leave_what_follows) {
  char text[] = "\xEF\xBB\xBF"
                "a\r\nb\r\rc\n\n\0raw";
  const FileHandle file(fmemopen(text, sizeof text - 1, "r"));
  LineReader lines(file.get(), "f");
  for (const char *expected : {"a", "b", "", "c"}) ck_assert(lines.next() == expected);
  ck_assert_uint_eq(lines.number(), 4);
  ck_assert_int_eq(std::fgetc(file.get()), '\n');
  expect_failure("f, line 5: a NUL byte, so the file is binary or UTF-16; save it as ASCII or UTF-8",
                 [&] { lines.next(); });
}
END_TEST

START_TEST(a_failed_read_is_not_taken_for_the_end) {
  const FileHandle file(std::fopen("f", "w"));
  expect_failure("cannot read f: Bad file descriptor", [&] { LineReader(file.get(), "f").next(); });
  expect_failure("cannot open .: it is a folder", [] { open_input("."); });
  expect_failure("cannot open %s: No such file or directory", [] { open_input("%s"); });
}
END_TEST

START_TEST(an_abandoned_save_leaves_no_trace) {
  save("model", "old");
  for (const char *path : {"model", "another"}) {
    const OutputFile file(path);
    std::fputs("new", file.get());
    std::fflush(file.get());
  }
  ck_assert(contents("model") == "old" && files_here() == 1);
}
END_TEST

START_TEST(a_full_disk_keeps_the_previous_file) {
  save("model", "old");
  std::signal(SIGXFSZ, SIG_IGN);
  const rlimit limit{1 << 16, 1 << 16}; // Check keeps its own records in a file
  ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
  for (const size_t size : {(1 << 16) + 1, 1 << 20}) // failing at the last flush, and long before
    expect_failure("cannot write model: File too large", [&] { save("model", std::string(size, 'x')); });
  ck_assert(contents("model") == "old" && files_here() == 1);
}
END_TEST

START_TEST(a_kill_keeps_the_previous_file) {
  save("model", "old");
  const pid_t child = fork();
  if (child == 0) {
    const OutputFile file("model");
    std::fputs("half", file.get());
    std::fflush(file.get());
    std::raise(SIGKILL);
  }
  int status = 0;
  ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status) && contents("model") == "old");
}
END_TEST

START_TEST(links_are_followed_even_to_nothing) {
  ck_assert(mkdir("a", 0700) == 0 && symlink("a/second", "first") == 0 && symlink("../a/model", "a/second") == 0);
  for (const char *text : {"created", "replaced"}) {
    save("first", text);
    ck_assert(contents("a/model") == text);
    ck_assert(S_ISLNK(status_of("first").st_mode) && S_ISLNK(status_of("a/second").st_mode));
  }
  ck_assert_int_eq(symlink("loop", "loop"), 0);
  expect_failure("cannot write loop: Too many levels of symbolic links", [] { save("loop", ""); });
}
END_TEST

START_TEST(pipes_and_devices_are_written_directly) {
  ck_assert_int_eq(mkfifo("pipe", 0600), 0);
  const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
  save("pipe", "through");
  ck_assert(read_some(reader) == "through" && S_ISFIFO(status_of("pipe").st_mode));

  // A terminal of our own, so that a fault here could not replace one of the system's devices.
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ck_assert(terminal >= 0 && unlockpt(terminal) == 0);
  save(ptsname(terminal), "x");
  ck_assert(read_some(terminal) == "x");
}
END_TEST

// As with "program /dev/stdout > log".
START_TEST(a_descriptor_path_reaches_the_open_file) {
  save("log", "older and longer");
  const int held = open("log", O_RDWR);
  save(format("/dev/fd/%d", held), "new");
  ck_assert(read_some(held) == "new");
}
END_TEST

START_TEST(permissions_come_from_the_umask_and_are_then_kept) {
  umask(027);
  save("model", "old");
  ck_assert_uint_eq(status_of("model").st_mode & ALLPERMS, 0640);

  const uid_t owner = geteuid() == 0 ? 1 : geteuid();
  if (chown("model", owner, -1) != 0) ck_assert_uint_eq(geteuid(), 0); // a container may have no other user
  ck_assert_int_eq(chmod("model", 0706), 0);
  const struct stat before = status_of("model");
  save("model", "new");
  const struct stat after = status_of("model");
  ck_assert(after.st_ino != before.st_ino && after.st_mode == before.st_mode && after.st_uid == before.st_uid);
}
END_TEST

START_TEST(targets_that_cannot_be_written_are_refused) {
  save("model", "old");
  ck_assert(chmod("model", 0444) == 0 && chmod(".", 0777) == 0);
  const uid_t user = geteuid();
  if (user != 0 || seteuid(1) == 0) { // root may write to anything
    expect_failure("cannot write model: Permission denied", [] { save("model", "new"); });
    ck_assert_int_eq(seteuid(user), 0);
  }
  expect_failure("cannot write .: Is a directory", [] { save(".", ""); });
  expect_failure("cannot write no/model: No such file or directory", [] { save("no/model", ""); });
  expect_failure("cannot write : No such file or directory", [] { save("", ""); });
  ck_assert(contents("model") == "old" && files_here() == 1);
}
END_TEST

START_TEST(the_longest_name_and_path_work) {
  std::string deep;
  while (deep.size() + 4 < PATH_MAX) deep += "./";
  for (const std::string &path : {std::string(NAME_MAX, 'n'), deep + "abc"}) {
    save(path, "old");
    save(path, "new");
    ck_assert(contents(path) == "new");
  }
}
END_TEST

START_TEST(overlapping_saves_each_land_whole) {
  OutputFile first("model");
  std::fputs("first", first.get());
  save("model", "the second");
  ck_assert(contents("model") == "the second");
  first.commit();
  ck_assert(contents("model") == "first" && files_here() == 1);
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  tcase_add_test(tests, lines_end_in_any_convention_and_leave_what_follows);
  tcase_add_test(tests, a_failed_read_is_not_taken_for_the_end);
  tcase_add_test(tests, an_abandoned_save_leaves_no_trace);
  tcase_add_test(tests, a_full_disk_keeps_the_previous_file);
  tcase_add_test(tests, a_kill_keeps_the_previous_file);
  tcase_add_test(tests, links_are_followed_even_to_nothing);
  tcase_add_test(tests, pipes_and_devices_are_written_directly);
  tcase_add_test(tests, a_descriptor_path_reaches_the_open_file);
  tcase_add_test(tests, permissions_come_from_the_umask_and_are_then_kept);
  tcase_add_test(tests, targets_that_cannot_be_written_are_refused);
  tcase_add_test(tests, the_longest_name_and_path_work);
  tcase_add_test(tests, overlapping_saves_each_land_whole);
}
