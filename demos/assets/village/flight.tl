0    VALLEY
4    MILL
6.5  HOME
end  9.5
