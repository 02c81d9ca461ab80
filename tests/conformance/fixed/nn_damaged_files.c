/* nn_read refuses damage, and tolerates harmless white space. */
#include <nodelib.h>

#include <string.h>
#include <unistd.h>

#include "probe.h"

/* The output of the net in these bytes for one input, or NaN if it is refused. */
static double output_of(const char *bytes, size_t size) {
  double input[2] = {0.5, -1}, y;
  FILE *file = fopen("net", "wb");
  NN *nn;
  fwrite(bytes, 1, size, file);
  fclose(file);
  if (!(nn = nn_read("net"))) return NAN;
  nn_forward(nn, input);
  y = nn->y[0];
  nn_destroy(nn);
  return y;
}

static double output(const char *text) { return output_of(text, strlen(text)); }

static int lowest_free_descriptor(void) {
  int descriptor = dup(1);
  close(descriptor);
  return descriptor;
}

int main(void) {
  static const double weights[3] = {2, 3, 4};
  char binary[128] = "#sn0.0:b\n(2)(1)\nnone\nlin\n1\n0 -l-> 1\n1\n";
  size_t header = strlen(binary), size;
  int descriptor = lowest_free_descriptor(), good = 1;

  ulog_threshold = ULOG_FATAL;
  memcpy(binary + header, weights, sizeof weights);
  check("a whole binary file", output_of(binary, header + sizeof weights) == 2);
  check("bytes after the weights", output_of(binary, header + sizeof weights + 5) == 2);
  for (size = header; size < header + sizeof weights; size++) good &= !!isnan(output_of(binary, size));
  check("binary weights cut short", good);
  check("a word for a weight", isnan(output("#sn0.0:a\n2 1\nnone\nlin\n1\n0 --> 1\n1\n2 three 4\n")));
  check("tabs between weights", output("#sn0.0:a\n2 1\nnone\nlin\n1\n0 --> 1\n1\n2\t3 \t# c\n4\n") == 2);
  check("a space after a name", output("#sn0.0:a\n2 1\nnone\nlin # c\n1\n0 --> 1\n1\n2 3 4\n") == 2);
  check("a bad magic line", isnan(output("nonsense\n")));
  check("no stream is left open", lowest_free_descriptor() == descriptor);
  check("CRLF", output("#sn0.0:a\r\n(2)(1)\r\nnone\r\nlin\r\n\r\n1\r\n0 --> 1\r\n1\r\n2 3 4\r\n") == 2);
  check("a bad shape", isnan(output("#sn0.0:a\n(2)(x)\nnone\nlin\n0\n")));
  check("a percent sign", isnan(output("#sn0.0:a\n2 1\nnone\nlin\n1\n0 --> %s%s%s%s%s%s\n1\n2 3 4\n")));
  for (good = 1, size = 0; size < header; size++) good &= !!isnan(output_of(binary, size));
  check("a header cut short", good);
  return 0;
}
