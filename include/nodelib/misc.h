/* Random numbers, arrays of several dimensions and command lines. See random_range(3), xalloc(3), get_options(3). */
#ifndef __MISC_H__
#define __MISC_H__

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RANDOM_MAX INT_MAX

/* These draw from the C library's random(), which the program seeds. */
double random_range(double low, double high);
double random_gauss(void);
void shuffle_indices(int *indices, int n);
void shuffle_unsigned_indices(unsigned *indices, unsigned n);

/* Takes dim extents of type int. The result is one block, indexed as a[i][j]..., with contiguous elements. */
void *allocate_array(size_t dim, size_t elemsz, ...);
void deallocate_array(void *ptr);

char *simple_basename(const char *str);
void nodelib_version(void);

typedef enum SL_TYPE {
  SL_NULL,
  SL_U_CHAR,
  SL_S_CHAR,
  SL_U_SHORT,
  SL_S_SHORT,
  SL_U_INT,
  SL_S_INT,
  SL_U_LONG,
  SL_S_LONG,
  SL_FLOAT,
  SL_DOUBLE,
  SL_STRING,
  SL_SWITCH,
  SL_SET,
  SL_OTHER
} SL_TYPE;

#define OPT_NULL SL_NULL
#define OPT_U_CHAR SL_U_CHAR
#define OPT_S_CHAR SL_S_CHAR
#define OPT_CHAR SL_S_CHAR
#define OPT_U_SHORT SL_U_SHORT
#define OPT_S_SHORT SL_S_SHORT
#define OPT_SHORT SL_S_SHORT
#define OPT_U_INT SL_U_INT
#define OPT_S_INT SL_S_INT
#define OPT_INT SL_S_INT
#define OPT_U_LONG SL_U_LONG
#define OPT_S_LONG SL_S_LONG
#define OPT_LONG SL_S_LONG
#define OPT_FLOAT SL_FLOAT
#define OPT_DOUBLE SL_DOUBLE
#define OPT_STRING SL_STRING
#define OPT_SWITCH SL_SWITCH
#define OPT_SET SL_SET
#define OPT_OTHER SL_OTHER

/* Arrays of options and of members end at the first NULL name. */
typedef struct OPTION {
  char *name;
  SL_TYPE type;
  void *ptr; /* the variable to set, an OPTION_SET, or a parsing function */
  char *help;
} OPTION;

typedef struct OPTION_SET_MEMBER {
  char *name;
  void *value;
} OPTION_SET_MEMBER;

typedef struct OPTION_SET {
  void *dest; /* the pointer variable that gets the chosen member's value */
  OPTION_SET_MEMBER *members;
} OPTION_SET;

int get_options(int argc, char **argv, OPTION *options, const char *help, void *obj, int rest);
void display_options(const char *progname, OPTION *options, const char *help);

#ifdef __cplusplus
}
#endif

#endif
