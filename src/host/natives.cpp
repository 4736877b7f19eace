#include "host/natives.h"

namespace apsis::host {

Natives natives() {
  Natives all;
  for (const Natives& some :
       {console_natives(), data_natives(), file_natives(), process_natives(), time_natives()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace apsis::host
