! perfward's markers for Fortran. They do nothing unless perfward launched the program.
! Blanks at the end of a string are dropped. Link with -lperfward.
module perfward
    implicit none

    interface
        ! A named region, which must end on the thread where it began.
        subroutine pw_region_begin(name)
            character(len=*), intent(in) :: name
        end subroutine
        subroutine pw_region_end(name)
            character(len=*), intent(in) :: name
        end subroutine

        ! Labels this thread's samples in a profile, until the pop.
        subroutine pw_tag_push(key, value)
            character(len=*), intent(in) :: key, value
        end subroutine
        subroutine pw_tag_pop()
        end subroutine

        ! A bookmark on a timeline.
        subroutine pw_mark(text)
            character(len=*), intent(in) :: text
        end subroutine
    end interface
end module
