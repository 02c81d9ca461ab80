/* The release of NODElib whose interface nodal provides, and the fixed texts that its programs may print. */
#ifndef __VERSION_H__
#define __VERSION_H__

#define NODELIB_VERSION "1.31.2"
#define NODELIB_USER "nodal"
#define NODELIB_HOST "any host"
#define NODELIB_UNAME "any system"
#define NODELIB_DATE "any date"
#define NODELIB_COMPILER "C++20"
#define NODELIB_COPYRIGHT "nodal, an independent implementation of the NODElib interface"

#endif
